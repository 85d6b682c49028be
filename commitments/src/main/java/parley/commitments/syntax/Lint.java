package parley.commitments.syntax;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import parley.commitments.rules.Commitment;
import parley.commitments.rules.Effect;
import parley.commitments.rules.Rules;
import parley.commitments.rules.Shape;
import parley.kernel.Diagnostic;
import parley.kernel.Limits;
import parley.kernel.Span;
import parley.kernel.Spelling;
import parley.kernel.Symbol;
import parley.kernel.Term;

/** Finds fluents that nothing makes true, which are mostly slips of the pen. */
final class Lint {
  private Lint() {}

  static void check(Rules rules, Map<Symbol, Span> fluents, Consumer<Diagnostic> warnings) {
    Set<Term> made =
        Stream.concat(
                rules.initially().stream(),
                rules.actions().stream().flatMap(it -> it.effects().stream()))
            .filter(Effect.Add.class::isInstance)
            .map(it ->
                it.fact() instanceof Shape.Node node
                    ? node.name()
                    : ((Shape.Value) it.fact()).term())
            .collect(Collectors.toCollection(LinkedHashSet::new));
    made.removeAll(List.of(Commitment.BASE, Commitment.CONDITIONAL));
    fluents.entrySet().stream()
        .filter(it ->
            !made.contains(it.getKey())
                && !it.getKey().equals(Commitment.BASE)
                && !it.getKey().equals(Commitment.CONDITIONAL))
        .limit(Limits.REPORTED)
        .forEach(it ->
            warnings.accept(
                new Diagnostic(
                        Diagnostic.WARNING, it.getValue(), "nothing makes " + it.getKey() + " true")
                    .hint(Spelling.suggest(it.getKey(), made))));
  }
}
