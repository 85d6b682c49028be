package parley.commitments.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.commitments.rules.Closure;
import parley.commitments.rules.Commitment;
import parley.commitments.rules.Effect;
import parley.commitments.rules.Formula;
import parley.commitments.rules.Shape;
import parley.commitments.syntax.Tokens.Kind;
import parley.commitments.syntax.Tokens.Token;
import parley.kernel.BadInputException;
import parley.kernel.Bool;
import parley.kernel.Durations;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Notation;
import parley.kernel.Numeral;
import parley.kernel.Span;
import parley.kernel.Spelling;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;

/** Reads the facts and formulas of one statement, and numbers its variables. */
final class FactParser {
  /** Where the fact of a {@code let} starts among the tokens, and the names of its parameters. */
  record Let(int position, List<String> parameters) {}

  /** Parts in the facts of one statement, with every {@code let} written out. */
  private static final int PARTS = 10_000;

  static final int VARIABLES = 50;

  private final Tokens in;
  private final List<Symbol> roles;
  private final Map<String, Let> lets;
  private final Set<String> expanding = new HashSet<>();
  private final Map<String, Shape> variables = new HashMap<>();

  /** The slots of the variables that can only be roles. */
  private final Set<Integer> roleSlots = new HashSet<>();

  /** What each variable stands for inside the {@code let} that is being read, if one is. */
  private @Nullable Map<String, Shape> arguments;

  private int slots;
  private int parts;
  private int depth;

  /** The deadline of the fact that was read last, which a {@code let} may have given it. */
  private long within = Effect.NO_DEADLINE;

  /** Each plain name that has stood as a fact, with its place. */
  final Map<Symbol, Span> fluents = new LinkedHashMap<>();

  FactParser(Tokens in, List<Symbol> roles, Map<String, Let> lets) {
    this.in = in;
    this.roles = roles;
    this.lets = lets;
  }

  int slots() {
    return slots;
  }

  /** Gives a parameter the next slot. */
  void declare(Token parameter, boolean isRole) {
    if (isRole) {
      roleSlots.add(slots);
    }
    if (variables.put(parameter.text(), new Shape.Variable(slots++, parameter.text())) != null) {
      throw new BadInputException(
          parameter.span(), "$" + parameter.text() + " is a parameter twice", null);
    }
  }

  private <T> T nested(Supplier<T> part) {
    if (depth >= Limits.NESTING / 2 || ++parts > PARTS) {
      throw new BadInputException(
          in.peek().span(),
          "this is past the limit of "
              + Limits.NESTING / 2
              + " levels, or of "
              + Limits.show(PARTS)
              + " parts",
          null);
    }
    depth++;
    try {
      return part.get();
    } finally {
      depth--;
    }
  }

  Formula formula() {
    List<Formula> choices =
        in.separated("|", () -> new Formula.All(in.separated("&", () -> nested(this::condition))));
    return choices.size() == 1 ? choices.getFirst() : new Formula.Any(choices);
  }

  private Formula condition() {
    if (in.skip("not")) {
      return new Formula.Not(nested(this::condition));
    } else if (in.skip("(")) {
      Formula inner = formula();
      in.expect(")");
      return inner;
    } else if (in.skip("true")) {
      return Formula.always();
    }
    return in.skipBeforeWord("open") ? new Formula.Open(commitment()) : new Formula.Holds(fact());
  }

  Shape.Node commitment() {
    Token first = in.peek();
    if (fact() instanceof Shape.Node it && it.isCommitment()) {
      return it;
    }
    throw new BadInputException(
        in.since(first),
        "this is no commitment",
        "write C(debtor, creditor, fact), or the name of a `let`");
  }

  /** A fact that is added, with its deadline. */
  Effect.Add addition() {
    Token first = in.peek();
    Shape fact = fact();
    long given = within;
    if (in.skip("within")) {
      given = duration();
    }
    if (given != Effect.NO_DEADLINE && !(fact instanceof Shape.Node it && it.isCommitment())) {
      throw new BadInputException(in.since(first), "only a commitment can have a deadline", null);
    }
    return new Effect.Add(fact, given);
  }

  private long duration() {
    Token duration = in.expect(Kind.DURATION, "a duration, such as 30s or 3d");
    try {
      return Durations.parse(duration.text());
    } catch (IllegalArgumentException e) {
      throw new BadInputException(duration.span(), String.valueOf(e.getMessage()), null);
    }
  }

  Shape fact() {
    return nested(this::unnestedFact);
  }

  private Shape unnestedFact() {
    Token name = in.at("not") ? null : in.expect(Kind.WORD, "a fact");
    if (name == null) {
      throw new BadInputException(
          in.peek().span(),
          "`not` cannot stand here",
          "an action deletes a fact with `-` before it");
    }
    var symbol = new Symbol(name.text());
    boolean bracket = in.at("(") && !in.peek().startsLine() && in.skip("(");
    List<Shape> args = List.of();
    if (symbol.equals(Commitment.BASE) || symbol.equals(Commitment.CONDITIONAL)) {
      args = commitmentArguments(name, bracket);
    } else if (bracket && !in.skip(")")) {
      args = in.separated(",", this::value);
      in.expect(")");
    }
    within = Effect.NO_DEADLINE;
    if (lets.get(name.text()) instanceof Let let) {
      return expand(name, let, args);
    } else if (Closure.marked(symbol) != null
        && !args.isEmpty()
        && args.getFirst() instanceof Shape.Node it
        && it.isCommitment()) {
      return new Shape.Node(
          symbol, Stream.concat(Stream.of(it.base()), args.stream().skip(1)).toList());
    }
    fluents.putIfAbsent(symbol, name.span());
    return args.isEmpty() ? new Shape.Value(symbol) : new Shape.Node(symbol, args);
  }

  private List<Shape> commitmentArguments(Token name, boolean bracket) {
    boolean base = name.text().equals("C");
    String form = base ? "C(debtor, creditor, fact)" : "CC(debtor, creditor, condition, fact)";
    var args = new ArrayList<Shape>();
    while (bracket && args.size() < (base ? 3 : 4) && (args.isEmpty() || in.skip(","))) {
      args.add(args.size() < 2 ? role() : fact());
    }
    if (args.size() < (base ? 3 : 4) || !in.skip(")")) {
      throw new BadInputException(
          in.since(name),
          "a commitment is written " + form,
          in.at("&") ? "it is for one fact: make one commitment for each" : null);
    }
    return args;
  }

  Shape role() {
    Token token = in.peek();
    if (in.at(Kind.VARIABLE) || in.at("_")) {
      return value();
    }
    var role = new Symbol(in.expect(Kind.WORD, "a role").text());
    if (!roles.contains(role)) {
      throw new BadInputException(
          token.span(),
          "there is no role named `" + role + "`",
          Spelling.suggestOrList(role, roles));
    }
    return new Shape.Value(role);
  }

  /** Whether a debtor, a creditor or an heir can only be one of the machine's roles. */
  boolean isRole(Shape shape) {
    return shape instanceof Shape.Variable it
        ? roleSlots.contains(it.slot())
        : shape instanceof Shape.Value(Term term) && roles.contains(term);
  }

  Shape value() {
    Token token = in.peek();
    if (in.skip("_")) {
      return new Shape.Variable(slots++, "_");
    } else if (in.at(Kind.VARIABLE)) {
      return variable(in.take());
    } else if (in.at(Kind.NUMBER) || in.at(Kind.TEXT) || in.at("true") || in.at("false")) {
      return new Shape.Value(constant(in.take()));
    } else if (!in.at(Kind.WORD)) {
      throw in.expected("a value");
    }
    boolean known = fluents.containsKey(new Symbol(token.text()));
    Shape value = fact();
    if (!known) {
      fluents.remove(new Symbol(token.text()));
    }
    return value;
  }

  static Term constant(Token token) {
    try {
      return switch (token.kind()) {
        case NUMBER -> Numeral.parse(token.text());
        case TEXT -> new Text(token.text().translateEscapes());
        default ->
            token.text().equals("true") || token.text().equals("false")
                ? Bool.of(token.text().equals("true"))
                : new Symbol(token.text());
      };
    } catch (IllegalArgumentException | LimitException e) {
      throw new BadInputException(token.span(), String.valueOf(e.getMessage()), null);
    }
  }

  private Shape variable(Token token) {
    if (variables.size() > VARIABLES) {
      throw new BadInputException(
          token.span(), "this statement has more variables than the limit of " + VARIABLES, null);
    } else if (arguments == null) {
      return variables.computeIfAbsent(token.text(), name -> new Shape.Variable(slots++, name));
    } else if (arguments.get(token.text()) instanceof Shape argument) {
      return argument;
    }
    throw new BadInputException(
        token.span(),
        "$" + token.text() + " is no parameter of this `let`",
        "write it in brackets after the name");
  }

  /** Reads the fact of a {@code let} again, with its arguments in the place of its parameters. */
  Shape expand(Token name, Let let, List<Shape> args) {
    if (args.size() != let.parameters.size()) {
      throw new BadInputException(
          name.span(),
          name.text()
              + " takes "
              + Notation.count(let.parameters.size(), "argument")
              + ", not "
              + args.size(),
          null);
    } else if (!expanding.add(name.text())) {
      throw new BadInputException(name.span(), name.text() + " is defined through itself", null);
    }
    Map<String, Shape> outer = arguments;
    int after = in.position();
    arguments = new HashMap<>();
    for (int i = 0; i < args.size(); i++) {
      arguments.put(let.parameters.get(i), args.get(i));
    }
    try {
      in.seek(let.position);
      Effect.Add fact = addition();
      if (!in.peek().startsLine() || in.at("&")) {
        throw in.expected("the end of the line, as a `let` names one fact");
      }
      within = fact.within();
      return fact.fact();
    } finally {
      in.seek(after);
      arguments = outer;
      expanding.remove(name.text());
    }
  }
}
