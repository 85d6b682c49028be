package parley.checker;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.function.Supplier;

/**
 * Makes up small scenes. Half are jumbles of operations. The others follow a script that all agents
 * agree on, with a few slips, so that they come near to being sound and their faults are rare.
 */
final class RandomScenes {
  private static final String DECLARATIONS =
      """
      decision flip() -> {yes, no}
      decision maybe() -> {yes} or fail
      decision slow() -> 1..2 within 1s
      decision amount() -> number
      decision word() -> text
      decision anyone() -> %b
      input given -> 1..2
      """;

  private final Random random;
  private int variables;

  private RandomScenes(long seed) {
    random = new Random(seed);
  }

  static String scene(long seed) {
    var maker = new RandomScenes(new SplittableRandom(seed).nextLong());
    return maker.declarations() + (seed % 2 == 0 ? maker.jumble() : maker.script());
  }

  private String pick(String... options) {
    return options[random.nextInt(options.length)];
  }

  private boolean oneIn(int odds) {
    return random.nextInt(odds) == 0;
  }

  private String declarations() {
    String side = pick("m($k)", "m(1)", "m(_)");
    String other = pick("n($k)", "n(_)", "o($k)");
    String property =
        pick(
            side + " before " + other,
            "at most 2 " + side,
            side + " leads to " + other,
            "never " + side + " with " + other);
    return DECLARATIONS
        + (oneIn(3) ? "ignore " + pick("m", "n", "m, n, o") + "\n" : "")
        + (oneIn(4) ? "require " + property + "\n" : "");
  }

  private String jumble() {
    boolean third = oneIn(2);
    String cast =
        "!A, !B1: %b, !B2: %b" + (third ? "" : pick("", "", ", !B3: %b")) + (third ? ", !C" : "");
    return "T[{%a, %b, %c}, {"
        + cast
        + "},\n"
        + clauses("!A", "%a")
        + clauses("_", "%b")
        + (third ? clauses("!C", "%c") : "")
        + "]";
  }

  private String clauses(String name, String role) {
    String head = "agent(" + name + ", " + role;
    String start = op(2, new ArrayList<>());
    return switch (random.nextInt(6)) {
      case 0 -> head + ") = " + start + " then (maybe() then agent() or e)\n";
      case 1 ->
          head
              + ") = agent(2)\n"
              + head
              + ", 0) = e\n"
              + head
              + ", $n) = "
              + op(1, new ArrayList<>(List.of("$n")))
              + " then agent(sub($n, 1))\n";
      case 2 ->
          head
              + ") = waitfor ("
              + receive(new ArrayList<>())
              + " then "
              + op(1, new ArrayList<>())
              + " then agent())"
              + timeout(1, new ArrayList<>())
              + "\n";
      case 3 ->
          head
              + ") = agent(part) then "
              + op(1, new ArrayList<>())
              + "\n"
              + head
              + ", part) = "
              + start
              + "\n";
      default -> head + ") = " + start + " then " + op(1, new ArrayList<>()) + "\n";
    };
  }

  private String op(int depth, List<String> bound) {
    Supplier<String> inner = () -> op(depth - 1, new ArrayList<>(bound));
    return switch (depth <= 0 ? random.nextInt(9) : random.nextInt(4, 20)) {
      case 0, 1, 2 -> send(bound);
      case 3 -> oneIn(3) ? receive(bound) : "(" + receive(new ArrayList<>(bound)) + " or e)";
      case 4, 5 -> "waitfor (" + receive(bound) + ")" + timeout(0, bound);
      case 6 -> "(" + test(bound) + " or " + pick("e", "e", send(bound)) + ")";
      case 7, 8 ->
          fresh(
              bound,
              pick(
                  "flip()",
                  "slow()",
                  "amount()",
                  "word()",
                  "anyone()",
                  "given()",
                  "self()",
                  "add(1, 1)"));
      case 9, 10, 11, 12 -> "(" + op(depth - 1, bound) + " then " + op(depth - 1, bound) + ")";
      case 13 ->
          "("
              + pick("maybe()", test(bound), receive(new ArrayList<>(bound)))
              + " then "
              + inner.get()
              + " or "
              + inner.get()
              + ")";
      case 14, 15 -> "(" + inner.get() + " par " + inner.get() + ")";
      case 16 ->
          "waitfor ("
              + receive(new ArrayList<>(bound))
              + " or "
              + receive(new ArrayList<>(bound))
              + " then "
              + inner.get()
              + ")"
              + timeout(depth - 1, bound);
      case 17 ->
          "waitfor ("
              + inner.get()
              + " then "
              + pick("maybe()", receive(new ArrayList<>(bound)))
              + ")"
              + timeout(depth - 1, bound);
      case 18 -> "(" + inner.get() + " or " + inner.get() + ")";
      default -> {
        String item = "$v" + variables++;
        var inside = new ArrayList<>(bound);
        inside.add(item);
        yield "for "
            + item
            + " in "
            + pick("[1, 2]", "members(%b)")
            + pick(" (", " par (")
            + op(random.nextInt(2), inside)
            + ")";
      }
    };
  }

  private String timeout(int depth, List<String> bound) {
    return pick(
        "",
        "",
        " timeout idle (e)",
        " timeout idle (" + op(depth - 1, new ArrayList<>()) + ")",
        " timeout 1s (" + (depth <= 0 ? "e" : op(0, new ArrayList<>(bound))) + ")");
  }

  private String fresh(List<String> bound, String value) {
    bound.add("$v" + variables++);
    return bound.getLast() + " = " + value;
  }

  private String value(List<String> bound) {
    return bound.isEmpty() || oneIn(3)
        ? pick("1", "2", "yes")
        : bound.get(random.nextInt(bound.size()));
  }

  private String test(List<String> bound) {
    return pick("eq", "eq", "ne", "ne", "lt") + "(" + value(bound) + ", " + value(bound) + ")";
  }

  private String send(List<String> bound) {
    String to =
        pick(
            "_, %a",
            "_, %b", "_, %b", "_, _", "!A, %a", bound.isEmpty() ? "_, %a" : value(bound) + ", _");
    return pick("m", "m", "n", "o") + "(" + value(bound) + ") => agent(" + to + ")";
  }

  private String receive(List<String> bound) {
    String body = oneIn(2) ? "_" : oneIn(2) ? value(bound) : binding(bound);
    String from =
        oneIn(3)
            ? (oneIn(2) ? binding(bound) : value(bound)) + ", _"
            : pick("_, _", "_, _", "_, %b", "!A, %a");
    return pick("m", "m", "n", "o") + "(" + body + ") <= agent(" + from + ")";
  }

  private String binding(List<String> bound) {
    bound.add("$v" + variables++);
    return bound.getLast();
  }

  private String script() {
    int peers = 2 + random.nextInt(2);
    var lead = new StringJoiner(" then\n  ");
    var peer = new StringJoiner(" then\n  ");
    var third = new StringJoiner(" then\n  ").add("e");
    for (int round = random.nextInt(2, 5); round > 0; round--) {
      String kind = pick("m", "n", "o");
      String x = "$v" + variables++;
      String who = "$v" + variables++;
      switch (random.nextInt(8)) {
        case 6, 7 -> {
          String other = pick("m", "n", "o");
          String to = pick(who, who, who, "_");
          String from = pick(who, who, "_");
          lead.add(
              "for "
                  + who
                  + " in members(%b) par ("
                  + kind
                  + "("
                  + pick("1", who)
                  + ") => agent("
                  + to
                  + ", %b) then "
                  + await(other + "(" + pick("_", x, who) + ") <= agent(" + from + ", %b)")
                  + pick(
                      "",
                      "",
                      " then o(2) => agent(_, %c)",
                      " then " + await(other + "(_) <= agent(_, %b)") + " or e")
                  + ")");
          peer.add(
              await(kind + "(" + x + ") <= agent(!A, %a)")
                  + " then "
                  + other
                  + "("
                  + pick("self()", x)
                  + ") => agent(!A, %a)"
                  + pick("", "", " then " + other + "(1) => agent(!A, %a)"));
        }
        case 0 -> {
          lead.add(
              x
                  + " = "
                  + pick("flip()", "amount()", "anyone()", "given()")
                  + " then "
                  + kind
                  + "("
                  + x
                  + ") => agent(_, %b)");
          peer.add(await(kind + "(" + x + ") <= agent(_, " + pick("%a", "_") + ")"));
        }
        case 1 -> {
          peer.add(
              x
                  + " = "
                  + pick("flip()", "self()", "1", "word()")
                  + " then "
                  + kind
                  + "("
                  + x
                  + ") => agent(!A, %a)");
          String any = kind + "(_) <= agent(_, %b)";
          lead.add(
              "for $_i in range(1, "
                  + peers
                  + ") "
                  + pick("", "", "par ")
                  + "("
                  + await(pick(any, kind + "(yes) <= agent(_, %b) or " + any))
                  + ")");
        }
        case 2 -> {
          peer.add(kind + "(1) => agent(!A, %a) then " + await("o(" + x + ") <= agent(!A, %a)"));
          lead.add(
              "for $_i in range(1, "
                  + peers
                  + ") ("
                  + await(kind + "(_) <= agent(" + who + ", %b)")
                  + " then o($_i) => agent("
                  + who
                  + ", %b))");
        }
        case 3 -> {
          String test = pick("gt", "le", "eq") + "(" + x + ", 5)";
          lead.add(
              x
                  + " = amount() then "
                  + kind
                  + "("
                  + x
                  + ") => agent(_, %c) then ("
                  + test
                  + " then n(2) => agent(_, %c) or e)");
          third.add(
              await(kind + "(" + x + ") <= agent(_, %a)")
                  + " then ("
                  + (oneIn(4) ? "ge(" + x + ", 5)" : test)
                  + " then "
                  + await("n(2) <= agent(_, _)")
                  + " or e)");
        }
        case 4 -> {
          lead.add(kind + "(2) => agent(_, %b)");
          third.add("n(1) => agent(_, %b)");
          peer.add(
              "("
                  + await(kind + "(2) <= agent(_, _)")
                  + pick(" then ", " par ")
                  + await("n(1) <= agent(_, _)")
                  + ")");
        }
        default -> {
          third.add(kind + "(yes) => agent(!A, %a)");
          lead.add(
              oneIn(2)
                  ? await(kind + "(yes) <= agent(_, %c)")
                  : "("
                      + kind
                      + "(yes) <= agent(_, %c) or "
                      + await(kind + "(yes) <= agent(_, %c)")
                      + ")");
        }
      }
    }
    String again =
        oneIn(6)
            ? " then (maybe() then agent(wait) or e)\nagent(!C, %c, wait) = maybe() then agent(wait) or "
                + pick("e", "agent(wait)")
            : "";
    return "T[{%a, %b, %c}, {!A, !C, !B1: %b, !B2: %b"
        + (peers == 3 ? ", !B3: %b" : "")
        + "},\nagent(!A, %a) =\n  "
        + lead.add("e")
        + "\nagent(_, %b) =\n  "
        + peer.add("e")
        + "\nagent(!C, %c) =\n  "
        + third
        + again
        + "\n]";
  }

  /** A wait, or now and then a slip in its place. */
  private String await(String receive) {
    return switch (random.nextInt(16)) {
      case 0 -> "(" + receive + ")";
      case 1 -> "(" + receive + " or e)";
      case 2 -> "waitfor (" + receive + ") timeout 1s (e)";
      case 3 -> "waitfor (" + receive + ") timeout idle (e)";
      case 4 -> "waitfor (maybe() then (" + receive + "))";
      default -> "waitfor (" + receive + ")";
    };
  }
}
