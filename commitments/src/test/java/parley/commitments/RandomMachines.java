package parley.commitments;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes up small machines. */
public final class RandomMachines {
  private final Random random;
  private final boolean monotonic;

  private RandomMachines(long seed, boolean monotonic) {
    this.random = new Random(seed);
    this.monotonic = monotonic;
  }

  /** The text of one. A monotonic one has no deletion and no negation. */
  public static String text(long seed, boolean monotonic) {
    var maker = new RandomMachines(seed, monotonic);
    return "machine M\nroles a, b, c\n"
        + IntStream.range(0, 5).mapToObj(maker::action).collect(Collectors.joining("\n"));
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String fact(int depth) {
    return switch (random.nextInt(depth > 1 ? 2 : 4)) {
      case 0, 1 -> pick("p", "q", "r", "f($x)", "f(1)");
      case 2 -> "C(" + pick("a, b", "b, c") + ", " + fact(depth + 1) + ")";
      default ->
          "CC(" + pick("a, b", "b, c") + ", " + fact(depth + 1) + ", " + fact(depth + 1) + ")";
    };
  }

  private String action(int number) {
    String role = pick("a", "b", "c");
    String not = monotonic ? "" : pick("", "not ");
    String precondition =
        pick("", " : " + not + fact(0), " : " + fact(0) + pick(" | ", " & ") + not + fact(0));
    String closure =
        role.equals("b")
            ? pick(
                "release C(a, b, p)",
                "cancel C(b, c, q)",
                "delegate C(b, c, q) to a",
                "assign C(a, b, p) to c")
            : fact(0);
    return "act%d(%s, $x: 1..2)%s => %s & %s%s"
        .formatted(
            number,
            role,
            precondition,
            fact(0),
            pick(fact(0), closure, (monotonic ? "" : "-") + fact(0)),
            pick(
                "",
                " & "
                    + pick("C(a, b, ", "CC(a, b, q, ", "CC(a, b, r, ")
                    + "p)"
                    + pick("", " within 1s", " within 2s")));
  }
}
