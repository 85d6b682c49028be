package parley.scenes.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parley.kernel.Span;
import parley.kernel.Spelling;
import parley.scenes.syntax.Expr.Apply;
import parley.scenes.syntax.Expr.Variable;
import parley.scenes.syntax.Token.Kind;

/** Reads operations. {@code par} binds loosest, then {@code or}, then {@code then}. */
final class OpParser {
  private final Tokens tokens;
  private final TermParser terms;

  OpParser(Tokens tokens, TermParser terms) {
    this.tokens = tokens;
    this.terms = terms;
  }

  Op op() {
    return chain("par", this::choice, Op.Par::new);
  }

  private Op choice() {
    return chain("or", this::sequence, Op.Or::new);
  }

  private Op sequence() {
    return chain("then", this::primary, Op.Then::new);
  }

  private Op chain(String operator, Supplier<Op> operand, BiFunction<List<Op>, Span, Op> node) {
    Token first = tokens.peek();
    var operands = new ArrayList<Op>();
    do {
      operands.add(operand.get());
    } while (tokens.skip(operator));
    return operands.size() == 1 ? operands.getFirst() : node.apply(operands, tokens.since(first));
  }

  /** Gives up where an operation has ended and something other than {@code closing} follows. */
  Tokens.Abandoned expectedOperatorOr(String closing) {
    return tokens.expected(
        "`then`, `or`, `par` or " + closing, "then", "or", "par", "timeout", "yield", "agent");
  }

  private Op primary() {
    Token first = tokens.peek();
    if (tokens.skip("(")) {
      Op inner = tokens.nested(this::op);
      if (!tokens.skip(")")) {
        throw expectedOperatorOr("the `)` that closes line " + first.span().line());
      }
      return inner;
    } else if (tokens.skip("waitfor")) {
      return waitFor(first);
    } else if (atLoop()) {
      return loop(first, null);
    } else if (tokens.at(Kind.VARIABLE)) {
      Variable target = terms.variable();
      tokens.expect("=");
      return atLoop()
          ? loop(first, target)
          : new Op.Compute(target, terms.term(), tokens.since(first));
    } else if (tokens.at(Kind.WORD) && tokens.peek(1).is("(")) {
      return action(first);
    } else if (tokens.skip("e")) {
      return new Op.Nothing(first.span());
    }
    throw tokens.expected("an operation", "waitfor", "for", "agent");
  }

  /** The operation after a keyword. Brackets around it count as the same level of nesting. */
  private Op operand() {
    return tokens.at("(") ? primary() : tokens.nested(this::primary);
  }

  private Op action(Token first) {
    if (tokens.at("agent") && atClauseHead(tokens)) {
      throw tokens.expectedWithHint("an operation", "the clause above this one is not finished");
    }
    // A misspelt `waitfor` reads as a call, and would be reported somewhere inside its body.
    String slip = Spelling.suggest(first.text(), List.of("waitfor"));
    if (slip != null && holdsArrow()) {
      throw tokens.expectedWithHint("an operation", slip);
    }
    Apply apply = terms.apply("an operation");
    boolean sends = tokens.skip("=>");
    if (sends || tokens.skip("<=")) {
      tokens.expect("agent");
      tokens.expect("(");
      Expr name = terms.term();
      if (!tokens.skip(",")) {
        throw tokens.expectedWithHint("`,` and a role", "write agent(!Name, %role), or _ for any");
      }
      Expr role = terms.term();
      tokens.expect(")");
      return sends
          ? new Op.Send(apply, name, role, tokens.since(first))
          : new Op.Receive(apply, name, role, tokens.since(first));
    } else if (tokens.at("->")) {
      throw tokens.expectedWithHint("`=>`", "=> sends a message, and <= receives one");
    }
    return first.is("agent")
        ? new Op.Call(apply.args(), apply.span())
        : new Op.Compute(null, apply, apply.span());
  }

  /** Whether {@code agent(…) =} comes next. */
  static boolean atClauseHead(Tokens tokens) {
    return tokens.at("agent")
        && tokens.peek(1).is("(")
        && tokens.peek(afterArguments(tokens)).is("=");
  }

  private boolean holdsArrow() {
    Token stop = tokens.peek(afterArguments(tokens) - 1);
    return stop.is("<=") || stop.is("=>");
  }

  /** How far ahead the arguments after the next word end, or something that no term can hold. */
  private static int afterArguments(Tokens tokens) {
    int ahead = 1;
    int open = 0;
    Token token;
    do {
      token = tokens.peek(ahead++);
      open += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    } while (open > 0
        && !token.is("<=")
        && !token.is("=>")
        && !(token.is("agent") && tokens.peek(ahead).is("("))
        && token.kind() != Kind.END);
    return ahead;
  }

  private Op waitFor(Token first) {
    Op body = operand();
    if (!tokens.skip("timeout")) {
      return new Op.WaitFor(body, null, first.span());
    }
    Expr when = null;
    boolean idle = tokens.skip("idle");
    if (!idle && tokens.skip("until")) {
      when = terms.variable();
    } else if (!idle && (tokens.at(Kind.DURATION) || tokens.at(Kind.NUMBER))) {
      when = terms.duration();
    }
    if (when == null && tokens.at(Kind.VARIABLE) && !tokens.peek(1).is("=")) {
      throw tokens.expectedWithHint(
          "a duration, `idle` or `until`", "write $d = deadline(…) then … timeout until $d");
    }
    Op handler = operand();
    boolean never = !idle && when == null && handler instanceof Op.Nothing;
    return new Op.WaitFor(body, never ? null : new Op.Timeout(when, handler), first.span());
  }

  private boolean atLoop() {
    return tokens.at("for") && tokens.peek(1).kind() == Kind.VARIABLE;
  }

  private Op loop(Token first, @Nullable Variable target) {
    tokens.take();
    Variable item = terms.variable();
    tokens.expect("in");
    Expr list = terms.term();
    Span head = tokens.since(first);
    boolean parallel = tokens.skip("par");
    Op body = operand();
    Variable yielded = tokens.skip("yield") ? terms.variable() : null;
    if (target != null && yielded == null) {
      throw tokens.expected("`yield` and the variable to collect into " + target, "yield");
    }
    return new Op.For(target, item, list, parallel, body, yielded, head);
  }
}
