package parley.bdi.plans;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import parley.commitments.rules.Formula;
import parley.commitments.rules.Shape;

/** Writes a machine's formulas as context conditions. */
record Conditions(Wording wording, Platform platform) {
  static String all(Stream<String> parts) {
    String text = parts.filter(it -> !it.equals("true")).collect(Collectors.joining(" & "));
    return text.isEmpty() ? "true" : text;
  }

  static String any(List<String> parts) {
    return parts.size() == 1 ? parts.getFirst() : "(" + String.join(" | ", parts) + ")";
  }

  String of(Formula formula) {
    return switch (formula) {
      case Formula.Holds(Shape fact) -> holds(fact);
      case Formula.Open(Shape.Node commitment) -> open(commitment);
      case Formula.Not(Formula.Holds(Shape fact)) -> "not " + holds(fact);
      case Formula.Not(Formula denied) -> "not (" + of(denied) + ")";
      case Formula.All(List<Formula> parts) -> all(parts.stream().map(this::of));
      case Formula.Any(List<Formula> parts) -> any(parts.stream().map(this::of).toList());
    };
  }

  /**
   * What a formula demands, with its negations left out: enough to find values for its variables.
   */
  static Formula demands(Formula formula) {
    return switch (formula) {
      case Formula.Not _ -> Formula.always();
      case Formula.All(List<Formula> parts) ->
          new Formula.All(parts.stream().map(Conditions::demands).toList());
      case Formula.Any(List<Formula> parts) ->
          new Formula.Any(parts.stream().map(Conditions::demands).toList());
      default -> formula;
    };
  }

  /** Parley implies a commitment by itself, if it has no variable. */
  String holds(Shape fact) {
    return fact instanceof Shape.Node it
            && it.isCommitment()
            && (platform == Platform.JASON || it.variables().findAny().isPresent())
        ? "cm_holds(" + wording.fact(fact) + ")"
        : wording.fact(fact);
  }

  String open(Shape commitment) {
    return "cm_open(" + wording.fact(commitment) + ")";
  }
}
