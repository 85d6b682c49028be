package parley.commitments.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.commitments.rules.Action;
import parley.commitments.rules.Effect;
import parley.commitments.rules.Formula;
import parley.commitments.rules.Rules;
import parley.commitments.rules.Shape;
import parley.commitments.syntax.Tokens.Kind;
import parley.commitments.syntax.Tokens.Token;
import parley.kernel.BadInputException;
import parley.kernel.Diagnostic;
import parley.kernel.KindException;
import parley.kernel.Limits;
import parley.kernel.Notation;
import parley.kernel.Source;
import parley.kernel.Span;
import parley.kernel.Spelling;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;

/**
 * Reads a machine. Each statement starts a line, and they may come in any order after the first.
 */
public final class Parser {
  /** Roles in one machine. */
  public static final int ROLES = 1_000;

  private static final List<String> KEYWORDS =
      List.of("machine", "roles", "turns", "let", "initially", "goal");

  private final Tokens in;
  private final Set<Diagnostic> errors = new LinkedHashSet<>();
  private final List<Symbol> roles = new ArrayList<>();
  private final Map<String, FactParser.Let> lets = new HashMap<>();
  private final Set<String> given = new HashSet<>();
  private final List<Effect> initially = new ArrayList<>();
  private final Map<Symbol, Action> actions = new LinkedHashMap<>();
  private final Map<Symbol, Span> fluents = new LinkedHashMap<>();
  private Rules.Turns turns = Rules.Turns.FREE;
  private Rules.@Nullable Goal goal;

  private Parser(Source source) {
    this.in = new Tokens(source);
  }

  /**
   * Reads a file.
   *
   * @param warnings takes what looks wrong but does not prevent a run
   * @throws BadInputException if it has errors
   */
  public static Rules parse(Source source, Consumer<Diagnostic> warnings) {
    var parser = new Parser(source);
    Rules rules = parser.machine();
    Lint.check(rules, parser.fluents, warnings);
    return rules;
  }

  /**
   * Reads an act as a person types it, such as {@code pay(o1, 30)}.
   *
   * @throws KindException if it is none
   */
  public static Term act(String typed) {
    var in = new Tokens(new Source("", typed));
    try {
      var facts = new FactParser(in, List.of(), Map.of());
      Shape act = facts.fact();
      if (in.at(Kind.END) && act.ground(new Term[facts.slots()]) instanceof Term term) {
        return term;
      }
    } catch (BadInputException malformed) {
      // The refusal below shows what was typed.
    }
    throw new KindException(new Text(typed), "an action with a value for each parameter");
  }

  private Rules machine() {
    if (!in.skip("machine")) {
      throw in.expected("`machine` and a name, with which a machine starts");
    }
    Token name = in.expect(Kind.WORD, "the machine's name");
    List<Integer> starts = statements();
    starts.forEach(start -> attempt(start, this::declaration));
    if (roles.isEmpty() && errors.isEmpty()) {
      errors.add(
          new Diagnostic(Diagnostic.ERROR, name.span(), "this machine has no roles")
              .hint("add a line such as: roles buyer, seller"));
    }
    if (errors.isEmpty()) {
      starts.forEach(start -> attempt(start, this::statement));
    }
    if (!errors.isEmpty()) {
      throw new BadInputException(errors.stream().limit(Limits.REPORTED).toList());
    }
    return new Rules(
        name.text(),
        name.span(),
        List.copyOf(roles),
        turns,
        List.copyOf(initially),
        List.copyOf(actions.values()),
        goal);
  }

  /** A line goes on the one before if either has an operator at the break. */
  private List<Integer> statements() {
    var starts = new ArrayList<Integer>();
    for (boolean open = false; !in.at(Kind.END); ) {
      boolean goesOn = Stream.of("&", "|", "=>", ":", ")", "}", "within").anyMatch(in::at);
      if (starts.isEmpty() || (in.peek().startsLine() && !open && !goesOn)) {
        starts.add(in.position());
      }
      open = Stream.of("&", "|", "=>", ":", "(", "{", ",", "=").anyMatch(in::at);
      in.take();
    }
    return starts;
  }

  private void attempt(int start, Runnable statement) {
    in.seek(start);
    try {
      statement.run();
    } catch (BadInputException e) {
      errors.addAll(e.diagnostics());
    }
  }

  private boolean keyword(String word) {
    Token token = in.peek();
    if (in.peek(1).text().equals("(") && !word.equals("goal")) {
      return false;
    } else if (in.at(word)
        && (word.equals("roles") || word.equals("turns") || word.equals("goal"))
        && !given.add(word)) {
      throw new BadInputException(token.span(), "`" + word + "` is given twice", null);
    }
    return in.skip(word);
  }

  /** What other statements may use, wherever it stands. */
  private void declaration() {
    if (keyword("roles")) {
      for (Token role : in.separated(",", () -> in.expect(Kind.WORD, "a role"))) {
        if (roles.contains(new Symbol(role.text())) || roles.size() == ROLES) {
          throw new BadInputException(
              role.span(),
              roles.size() == ROLES
                  ? "there are more roles than the limit of " + Limits.show(ROLES)
                  : "the role " + role.text() + " is given twice",
              null);
        }
        roles.add(new Symbol(role.text()));
      }
      endOfLine();
    } else if (keyword("let")) {
      Token name = in.expect(Kind.WORD, "a name");
      List<String> parameters = letParameters();
      if (lets.put(name.text(), new FactParser.Let(in.position(), parameters)) != null) {
        throw new BadInputException(name.span(), name.text() + " is defined twice", null);
      }
    }
  }

  private List<String> letParameters() {
    List<String> parameters = List.of();
    if (in.skip("(")) {
      parameters =
          in.separated(",", () -> in.expect(Kind.VARIABLE, "a parameter, such as $order").text());
      in.expect(")");
    }
    in.expect("=");
    return parameters;
  }

  private void statement() {
    Token first = in.peek();
    var facts = new FactParser(in, roles, lets);
    if (in.at("roles") && !in.peek(1).text().equals("(")) {
      return;
    } else if (keyword("let")) {
      Token name = in.take();
      FactParser.Let let = Objects.requireNonNull(lets.get(name.text()));
      facts.expand(
          name,
          let,
          let.parameters().stream().<Shape>map(it -> new Shape.Variable(0, it)).toList());
      return;
    } else if (keyword("turns")) {
      turns = turns();
    } else if (keyword("initially")) {
      initially.addAll(in.separated("&", new ActionParser(in, roles, facts)::addition));
    } else if (keyword("goal")) {
      Formula formula = facts.formula();
      goal = new Rules.Goal(formula, facts.slots(), in.since(first));
    } else if (in.at(Kind.WORD) && in.peek(1).text().equals("(")) {
      Action action = new ActionParser(in, roles, facts).action(actions.size());
      if (actions.putIfAbsent(action.name(), action) != null) {
        throw new BadInputException(
            action.place(), "there is already an action named " + action.name(), null);
      }
    } else {
      throw new BadInputException(
          first.span(),
          "expected an action, or one of " + Notation.commas(KEYWORDS.subList(1, KEYWORDS.size())),
          Objects.requireNonNullElse(
              Spelling.suggest(first.text(), KEYWORDS),
              "an action is written: pay(buyer) : delivered => paid"));
    }
    endOfLine();
    facts.fluents.forEach(fluents::putIfAbsent);
  }

  private Rules.Turns turns() {
    Token word = in.expect(Kind.WORD, "free, alternating or ordered");
    List<Rules.Turns> kinds = List.of(Rules.Turns.values());
    return kinds.stream()
        .filter(it -> it.toString().equals(word.text()))
        .findFirst()
        .orElseThrow(() ->
            new BadInputException(
                word.span(),
                "there are no turns named " + word.text(),
                Spelling.suggestOrList(word.text(), kinds)));
  }

  private void endOfLine() {
    if (!in.peek().startsLine()
        || Stream.of("&", "|", "=>", ":", ")", "}", "within").anyMatch(in::at)) {
      throw in.expected("the end of the line");
    }
  }
}
