package parley.scenes.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import parley.kernel.AgentName;
import parley.kernel.BadInputException;
import parley.kernel.Limits;
import parley.kernel.RoleName;
import parley.kernel.Source;
import parley.kernel.Span;
import parley.scenes.syntax.SceneTree.Clause;
import parley.scenes.syntax.SceneTree.Listed;
import parley.scenes.syntax.SceneTree.Placed;
import parley.scenes.syntax.Token.Kind;
import parley.scenes.syntax.Tokens.Abandoned;

/** Reads a whole file. After a syntax error it goes on at the next declaration or clause. */
public final class Parser {
  private final Findings findings;
  private final Tokens tokens;
  private final TermParser terms;
  private final OpParser ops;
  private final List<Clause> clauses = new ArrayList<>();
  private boolean whole = true;

  private Parser(Source source, Findings findings) {
    if (source.text().length() > Limits.SOURCE_BYTES) {
      throw new BadInputException(
          null,
          source.name() + " is larger than the limit of " + (Limits.SOURCE_BYTES >> 20) + " MB",
          null);
    }
    this.findings = findings;
    this.tokens = new Tokens(Scanner.scan(source, findings), findings);
    this.terms = new TermParser(tokens);
    this.ops = new OpParser(tokens, terms);
  }

  /**
   * Reads as much of a scene as can be read, and adds the syntax errors to the findings.
   *
   * @throws BadInputException if too little could be read for later phases to work on
   */
  public static SceneTree scene(Source source, Findings findings) {
    return new Parser(source, findings).file();
  }

  /**
   * Reads a source that is one term.
   *
   * @throws BadInputException if it is not
   */
  public static Expr term(Source source) {
    var parser = new Parser(source, new Findings());
    try {
      Expr term = parser.terms.term();
      parser.tokens.expect(Kind.END, "the end of the value");
      if (!parser.findings.hasErrors()) {
        return term;
      }
    } catch (Abandoned reported) {
      // The refusal below carries it.
    }
    throw parser.findings.refusal();
  }

  private SceneTree file() {
    List<Declaration> declarations = declarations();
    try {
      if (!whole && tokens.at(Kind.END)) {
        throw findings.refusal();
      }
      Token name = tokens.expect(Kind.WORD, "a scene such as Name[{%role}, {!Agent}, …]");
      tokens.expect("[");
      tokens.expect("{");
      List<Placed<RoleName>> roles = tokens.commasUntil("}", this::role);
      tokens.expect(",");
      tokens.expect("{");
      List<Listed> agents = tokens.commasUntil("}", this::listed);
      clauses();
      return new SceneTree(
          declarations,
          new Placed<>(name.text(), name.span()),
          roles,
          agents,
          clauses,
          terms.atoms,
          whole);
    } catch (Abandoned reported) {
      skipUntil(() -> OpParser.atClauseHead(tokens));
      if (!tokens.at(Kind.END)) {
        clauses();
      }
      throw findings.refusal();
    }
  }

  private List<Declaration> declarations() {
    var parser = new DeclarationParser(tokens, terms);
    var declarations = new ArrayList<Declaration>();
    while (!atScene() && !tokens.at(Kind.END)) {
      Token first = tokens.peek();
      try {
        declarations.addAll(parser.declaration());
      } catch (Abandoned reported) {
        skipUntil(() -> !tokens.peek().equals(first) && (atScene() || atDeclaration()));
      }
    }
    return declarations;
  }

  private boolean atScene() {
    return tokens.at(Kind.WORD) && tokens.peek(1).is("[");
  }

  private boolean atDeclaration() {
    Kind next = tokens.peek(1).kind();
    Span span = tokens.peek().span();
    boolean startsLine =
        tokens.at(Kind.WORD) && span.start() == span.source().lineStart(span.line());
    return (startsLine || DeclarationParser.KEYWORDS.stream().anyMatch(tokens::at))
        && (next == Kind.WORD || next == Kind.ROLE);
  }

  private void skipUntil(BooleanSupplier fresh) {
    whole = false;
    while (!tokens.at(Kind.END) && !fresh.getAsBoolean()) {
      tokens.take();
    }
  }

  private Placed<RoleName> role() {
    Span span = tokens.peek().span();
    return new Placed<>(terms.role(), span);
  }

  private Listed listed() {
    Span span = tokens.peek().span();
    AgentName name = terms.agent();
    return new Listed(name, tokens.skip(":") ? terms.role() : null, span);
  }

  private void clauses() {
    while (true) {
      try {
        tokens.skip(",");
        if (tokens.skip("]")) {
          tokens.expect(Kind.END, "the end of the file after the scene's `]`");
          return;
        }
        clause();
      } catch (Abandoned reported) {
        skipUntil(() -> OpParser.atClauseHead(tokens));
        if (tokens.at(Kind.END)) {
          return;
        }
      }
    }
  }

  private void clause() {
    Token first = tokens.peek();
    if (!tokens.skip("agent")) {
      throw tokens.expected("a clause such as agent(!Name, %role) = …, or `]`", "agent");
    }
    tokens.expect("(");
    AgentName agent = tokens.skip("_") ? null : terms.agent();
    tokens.expect(",");
    RoleName role = terms.role();
    if (!tokens.skip(",") && !tokens.at(")")) {
      throw tokens.expected("`,` or `)`");
    }
    List<Expr> parameters = terms.termsUntil(")");
    Span head = tokens.since(first);
    Op body = new Op.Nothing(head);
    try {
      tokens.expect("=");
      body = ops.op();
      if (!tokens.at("]") && !tokens.at(",") && !OpParser.atClauseHead(tokens)) {
        throw tokens.at(Kind.END)
            ? tokens.expected("the `]` that closes the scene")
            : ops.expectedOperatorOr("the next clause");
      }
    } finally {
      clauses.add(new Clause(agent, role, parameters, body, head));
    }
  }
}
