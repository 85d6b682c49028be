package parley.bdi.syntax;

import java.util.ArrayList;
import java.util.List;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;

/** Reads the body of one plan into flat steps. */
final class BodyParser {
  private final Lexer in;
  private final TermParser terms;
  private final List<Step> steps = new ArrayList<>();

  BodyParser(Lexer in, TermParser terms) {
    this.in = in;
    this.terms = terms;
  }

  List<Step> body() {
    statements();
    return List.copyOf(steps);
  }

  private boolean atEnd() {
    return in.at(".") || in.at("}") || in.kind == Lexer.Kind.END;
  }

  private void statements() {
    while (!atEnd()) {
      boolean block = statement();
      if (!in.skip(";") && !block) {
        return;
      }
    }
  }

  private int emit(Step.Kind kind, Value text, int from) {
    steps.add(new Step(kind, text, 0, in.since(from)));
    return steps.size() - 1;
  }

  private void aim(int step, int target) {
    Step old = steps.get(step);
    steps.set(step, new Step(old.kind(), old.text(), target, old.place()));
  }

  /** Says whether it ends in a brace, and so needs no semicolon. */
  private boolean statement() {
    int from = in.start;
    if (in.skip("if")) {
      conditional(from);
    } else if (in.at("while") || in.at("for")) {
      boolean each = in.advance().equals("for");
      Value condition = condition();
      emit(each ? Step.Kind.FOR : Step.Kind.ENTER, condition, from);
      int head = emit(each ? Step.Kind.NEXT : Step.Kind.WHILE, condition, from);
      block();
      aim(emit(Step.Kind.JUMP, Struct.TRUE, from), head);
      aim(head, steps.size());
    } else {
      Step.Kind kind = kind();
      emit(
          kind,
          kind == Step.Kind.DO
              ? action()
              : kind == Step.Kind.TEST ? terms.formula() : terms.literal(),
          from);
      return false;
    }
    return true;
  }

  private Step.Kind kind() {
    if (in.skip("+")) {
      return in.skipTouching(">")
          ? Step.Kind.ADD_LAST
          : in.skipTouching("+") ? Step.Kind.ADD_APART : first();
    } else if (in.skip("-")) {
      return in.skipTouching("+")
          ? Step.Kind.REPLACE
          : in.skipTouching("-") ? Step.Kind.DELETE_APART : Step.Kind.DELETE;
    }
    return in.skip("!!")
        ? Step.Kind.SPAWN
        : in.skip("!") ? Step.Kind.ACHIEVE : in.skip("?") ? Step.Kind.TEST : Step.Kind.DO;
  }

  /** {@code +<b} is {@code +b}. */
  private Step.Kind first() {
    in.skipTouching("<");
    return Step.Kind.ADD;
  }

  private Value action() {
    int from = in.start;
    Value action = terms.formula();
    if (action instanceof Struct it && Step.isOutward(it)) {
      terms.library.checkOutward(it.name, it.args.length, in.since(from));
    }
    return action;
  }

  private void conditional(int from) {
    var exits = new ArrayList<Integer>();
    do {
      int test = emit(Step.Kind.IF, condition(), from);
      block();
      if (in.at("elif") || in.at("else")) {
        exits.add(emit(Step.Kind.JUMP, Struct.TRUE, from));
      }
      aim(test, steps.size());
    } while (in.skip("elif"));
    if (in.skip("else")) {
      block();
    }
    exits.forEach(exit -> aim(exit, steps.size()));
  }

  private Value condition() {
    in.expect("(");
    Value condition = terms.formula();
    in.expect(")");
    return condition;
  }

  private void block() {
    in.expect("{");
    terms.nested(() -> {
      statements();
      return steps;
    });
    in.expect("}");
  }
}
