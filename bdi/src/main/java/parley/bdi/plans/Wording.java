package parley.bdi.plans;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import parley.bdi.logic.Exchange;
import parley.commitments.rules.Shape;
import parley.kernel.BadInputException;
import parley.kernel.Bool;
import parley.kernel.Compound;
import parley.kernel.Numeral;
import parley.kernel.Span;
import parley.kernel.Term;
import parley.kernel.Text;

/** Writes the facts of one statement of a machine in AgentSpeak, with a name for each variable. */
final class Wording {
  private static final Pattern PLAIN =
      Pattern.compile("(?!(?:not|div|mod|if|else|elif|for|while|begin|end)$)[a-z]\\w*");

  /** The beliefs that the plans, or AgentSpeak itself, have a use for. */
  private static final Pattern TAKEN =
      Pattern.compile(
          "cm_.*|c/3|cc/4|(?:true|false|i_wait)/0|(?:i_decline|i_prefer|i_propose|my_role)/1");

  /** A variable that is no parameter is a new one in each scope. */
  private record Key(int slot, int scope) {}

  private final int parameters;
  private final Span place;
  private final Map<Integer, Long> uses;
  private final Map<Key, String> names = new HashMap<>();
  private int scope;

  /** Takes all the facts of the statement, and how many of its slots are parameters. */
  Wording(Stream<Shape> facts, int parameters, Span place) {
    this.parameters = parameters;
    this.place = place;
    this.uses =
        facts
            .flatMap(Shape::variables)
            .collect(Collectors.groupingBy(Shape.Variable::slot, Collectors.counting()));
  }

  static boolean isPlain(String name) {
    return PLAIN.matcher(name).matches();
  }

  static String atom(Term name) {
    return isPlain(name.asText()) ? name.asText() : "'" + name.asText() + "'";
  }

  static String call(String name, List<String> args) {
    return args.isEmpty() ? name : name + "(" + String.join(", ", args) + ")";
  }

  static String list(Stream<String> elements) {
    return elements.collect(Collectors.joining(", ", "[", "]"));
  }

  /** From now on, the variables that are no parameters have nothing to do with those before. */
  Wording afresh() {
    scope++;
    return this;
  }

  String fact(Shape fact) {
    String key =
        fact instanceof Shape.Node it
            ? it.name().asText() + "/" + it.args().size()
            : ((Shape.Value) fact).term() + "/0";
    if (TAKEN.matcher(key).matches()) {
      throw new BadInputException(
          place, "the plans have a use of their own for the fact " + key, "give it another name");
    }
    return value(fact);
  }

  String value(Shape shape) {
    return switch (shape) {
      case Shape.Value(Term term) -> constant(term);
      case Shape.Variable it -> variable(it);
      case Shape.Node it when it.isCommitment() ->
          call(
              it.name().asText().toLowerCase(Locale.ROOT),
              IntStream.range(0, it.args().size())
                  .mapToObj(i -> i < 2 ? value(it.args().get(i)) : fact(it.args().get(i)))
                  .toList());
      case Shape.Node it -> call(atom(it.name()), it.args().stream().map(this::value).toList());
    };
  }

  String constant(Term term) {
    return switch (term) {
      case Numeral it when !Exchange.isExact(it) ->
          throw new BadInputException(
              place,
              "AgentSpeak would round the number " + it.brief(),
              "write it as text, in quotes");
      case Numeral it -> it.asDecimal().toPlainString();
      case Text it ->
          '"'
              + it.asText()
                  .replace("\\", "\\\\")
                  .replace("\"", "\\\"")
                  .replace("\n", "\\n")
                  .replace("\r", "\\r")
              + '"';
      case Bool it -> it.toString();
      case Compound it ->
          value(
              new Shape.Node(
                  it.name(), it.args().asList().stream().<Shape>map(Shape.Value::new).toList()));
      default -> atom(term);
    };
  }

  private String variable(Shape.Variable variable) {
    boolean isParameter = variable.slot() < parameters;
    if (!isParameter && uses.getOrDefault(variable.slot(), 0L) == 1) {
      return "_";
    }
    var key = new Key(variable.slot(), isParameter ? 0 : scope);
    if (!names.containsKey(key)) {
      String given = variable.name();
      String stem =
          given.matches("[a-zA-Z]\\w*")
              ? Character.toUpperCase(given.charAt(0)) + given.substring(1)
              : "X";
      String name = stem;
      for (int n = 2; names.containsValue(name); n++) {
        name = stem + n;
      }
      names.put(key, name);
    }
    return Objects.requireNonNull(names.get(key));
  }
}
