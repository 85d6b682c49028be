package parley.scenes.syntax;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Supplier;
import parley.kernel.AgentName;
import parley.kernel.Bool;
import parley.kernel.Durations;
import parley.kernel.Int;
import parley.kernel.LimitException;
import parley.kernel.Name;
import parley.kernel.Numeral;
import parley.kernel.RoleName;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.scenes.syntax.Expr.Apply;
import parley.scenes.syntax.Expr.Constant;
import parley.scenes.syntax.Expr.Variable;
import parley.scenes.syntax.SceneTree.Placed;
import parley.scenes.syntax.Token.Kind;

/** Reads terms. */
final class TermParser {
  private final Tokens tokens;

  /** Every constant read so far. */
  final List<Placed<Term>> atoms = new ArrayList<>();

  TermParser(Tokens tokens) {
    this.tokens = tokens;
  }

  Expr term() {
    Token first = tokens.peek();
    if (tokens.skip("_")) {
      return new Expr.Wildcard(first.span());
    } else if (tokens.at(Kind.VARIABLE)) {
      return variable();
    } else if (tokens.skip("[")) {
      return new Expr.ListOf(termsUntil("]"), tokens.since(first));
    } else if (tokens.skip("{")) {
      return new Expr.RecordOf(tokens.nested(() -> fields(this::term)), tokens.since(first));
    } else if (tokens.at(Kind.WORD) && tokens.peek(1).is("(")) {
      return apply("a built-in");
    }
    return constant();
  }

  List<Expr> termsUntil(String closing) {
    return tokens.nested(() -> tokens.commasUntil(closing, this::term));
  }

  Variable variable() {
    Token token = tokens.expect(Kind.VARIABLE, "a variable such as $x");
    return new Variable(token.text(), token.span());
  }

  Apply apply(String what) {
    Token name = tokens.expect(Kind.WORD, what);
    tokens.expect("(");
    return new Apply(name.text(), termsUntil(")"), tokens.since(name));
  }

  /** What follows the opening brace of a record, or of a record's type. */
  <T> SequencedMap<String, T> fields(Supplier<T> value) {
    var fields = new LinkedHashMap<String, T>();
    tokens.commasUntil(
        "}",
        () -> {
          Token name = tokens.at(Kind.TEXT) ? tokens.take() : tokens.expect(Kind.WORD, "a field");
          tokens.expect(":");
          if (fields.put(Name.normal(name.text()), value.get()) != null) {
            throw tokens.error(
                Problem.DUPLICATE, name.span(), "the field " + name + " is given twice", null);
          }
          return name;
        });
    return fields;
  }

  RoleName role() {
    return (RoleName) constantOf(Kind.ROLE, "a role such as %doctor").value();
  }

  AgentName agent() {
    return (AgentName) constantOf(Kind.AGENT, "an agent such as !Doc").value();
  }

  /** A duration, as a constant number of milliseconds. */
  Constant duration() {
    return constantOf(Kind.DURATION, "a duration such as 200ms, 30s, 5m, 2h or 7d");
  }

  long whole() {
    Constant number = constantOf(Kind.NUMBER, "a whole number");
    if (!(number.value() instanceof Int)) {
      throw tokens.error(
          Problem.SYNTAX, number.span(), "expected a whole number that fits in 64 bits", null);
    }
    return number.value().asLong();
  }

  private Constant constantOf(Kind kind, String what) {
    if (!tokens.at(kind)) {
      throw tokens.expected(what);
    }
    return constant();
  }

  Constant constant() {
    Token token = tokens.peek();
    try {
      Term value = valueOf(token);
      atoms.add(new Placed<>(value, tokens.take().span()));
      return new Constant(value, token.span());
    } catch (LimitException e) {
      throw tokens.error(Problem.TOO_LARGE, token.span(), String.valueOf(e.getMessage()), null);
    } catch (IllegalArgumentException e) {
      throw tokens.error(Problem.SYNTAX, token.span(), String.valueOf(e.getMessage()), null);
    }
  }

  private Term valueOf(Token token) {
    String text = token.text();
    return switch (token.kind()) {
      case WORD ->
          token.is("true") || token.is("false") ? Bool.of(token.is("true")) : new Symbol(text);
      case AGENT -> new AgentName(text);
      case ROLE -> new RoleName(text);
      case TEXT -> new Text(text);
      case NUMBER -> Numeral.parse(text);
      case DURATION -> Int.of(Durations.parse(text));
      case VARIABLE, SIGN, BAD, END -> throw tokens.expected("a value");
    };
  }
}
