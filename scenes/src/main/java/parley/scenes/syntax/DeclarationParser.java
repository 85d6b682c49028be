package parley.scenes.syntax;

import java.util.ArrayList;
import java.util.List;
import parley.kernel.Decision;
import parley.kernel.Term;
import parley.kernel.Type;
import parley.scenes.syntax.Declaration.Form;
import parley.scenes.syntax.Expr.Apply;
import parley.scenes.syntax.Token.Kind;

/** Reads declarations and the types in them. */
final class DeclarationParser {
  static final List<String> KEYWORDS = List.of("decision", "input", "role", "ignore", "require");

  private final Tokens tokens;
  private final TermParser terms;

  DeclarationParser(Tokens tokens, TermParser terms) {
    this.tokens = tokens;
    this.terms = terms;
  }

  /** One declaration, or several where {@code ignore} lists several performatives. */
  List<Declaration> declaration() {
    Token first = tokens.peek();
    if (tokens.skip("decision")) {
      return List.of(decision());
    } else if (tokens.skip("input")) {
      Token name = tokens.expect(Kind.WORD, "the name of the input");
      tokens.expect("->");
      return List.of(new Declaration.OfInput(name.text(), type(), doc(), name.span()));
    } else if (tokens.skip("role")) {
      var role = terms.role();
      String doc = tokens.expect(Kind.TEXT, "the role's instructions, in quotes").text();
      return List.of(new Declaration.OfRole(role, doc, tokens.since(first)));
    } else if (tokens.skip("ignore")) {
      var ignored = new ArrayList<Declaration>();
      do {
        Token name = tokens.expect(Kind.WORD, "a performative");
        ignored.add(new Declaration.Ignore(name.text(), name.span()));
      } while (tokens.skip(","));
      return ignored;
    } else if (tokens.skip("require")) {
      return List.of(property(first));
    }
    throw tokens.expected(
        "a declaration, or a scene such as Name[{%role}, {!Agent}, …]",
        "decision", "input", "role", "ignore", "require", "within", "once");
  }

  private Declaration decision() {
    Token name = tokens.expect(Kind.WORD, "the name of the decision");
    tokens.expect("(");
    List<String> parameters = tokens.commasUntil(")", () -> terms.variable().name());
    tokens.expect("->");
    Type type = type();
    boolean mayFail = tokens.skip("or");
    if (mayFail) {
      tokens.expect("fail");
    }
    boolean once = tokens.skip("once");
    long within = tokens.skip("within") ? terms.duration().value().asLong() : Decision.NO_DEADLINE;
    once |= tokens.skip("once");
    return new Declaration.OfDecision(
        name.text(), parameters, type, mayFail, within, once, doc(), name.span());
  }

  private String doc() {
    return tokens.at(Kind.TEXT) ? tokens.take().text() : "";
  }

  private Declaration property(Token first) {
    if (tokens.at("at") && !tokens.peek(1).is("(")) {
      tokens.take();
      tokens.expect("most");
      long most = count();
      return new Declaration.Require(Form.AT_MOST, List.of(message()), most, tokens.since(first));
    }
    boolean never = !tokens.peek(1).is("(") && tokens.skip("never");
    Apply left = message();
    Form form;
    if (never) {
      tokens.expect("with");
      form = Form.NEVER_WITH;
    } else if (tokens.skip("before")) {
      form = Form.BEFORE;
    } else if (tokens.skip("leads")) {
      tokens.expect("to");
      form = Form.LEADS_TO;
    } else {
      throw tokens.expected("`before` or `leads to`", "before", "leads");
    }
    return new Declaration.Require(form, List.of(left, message()), 0, tokens.since(first));
  }

  private Apply message() {
    return terms.apply("a message such as pay($id)");
  }

  private long count() {
    Token token = tokens.peek();
    long count = terms.whole();
    if (count < 0) {
      throw tokens.error(Problem.SYNTAX, token.span(), "a count cannot be negative", null);
    }
    return count;
  }

  private Type type() {
    for (Type.Basic basic : Type.Basic.values()) {
      if (tokens.skip(basic.toString())) {
        return basic;
      }
    }
    if (tokens.at(Kind.ROLE)) {
      return new Type.Member(terms.role());
    } else if (tokens.at(Kind.NUMBER)) {
      return range(false);
    } else if (tokens.skip("[")) {
      return tokens.nested(this::list);
    } else if (tokens.skip("{")) {
      return tokens.peek(1).is(":")
          ? new Type.RecordOf(tokens.nested(() -> terms.fields(this::type)))
          : choices();
    }
    throw tokens.expected(
        "a type: any, text, number, boolean, %role, 1..3, {a, b}, [type] or {field: type}",
        "any", "text", "number", "boolean");
  }

  private Type.Range range(boolean ofLengths) {
    Token first = tokens.peek();
    long low = ofLengths ? count() : terms.whole();
    tokens.expect("..");
    long high = terms.whole();
    if (low > high) {
      throw tokens.error(
          Problem.SYNTAX, tokens.since(first), "this range is empty", "the lower bound goes first");
    }
    return new Type.Range(low, high);
  }

  private Type list() {
    Type element = type();
    int most = Type.ListOf.UNBOUNDED;
    Type.Range lengths = tokens.skip(";") ? range(true) : new Type.Range(0, most);
    tokens.expect("]");
    return new Type.ListOf(
        element, Math.clamp(lengths.low(), 0, most), Math.clamp(lengths.high(), 0, most));
  }

  private Type choices() {
    if (tokens.at("}")) {
      throw tokens.expected("at least one choice");
    }
    List<Term> choices = tokens.commasUntil("}", () -> terms.constant().value());
    return new Type.OneOf(choices.stream().distinct().toList());
  }
}
