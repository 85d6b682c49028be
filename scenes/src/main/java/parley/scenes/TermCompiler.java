package parley.scenes;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import parley.kernel.Bool;
import parley.kernel.Notation;
import parley.kernel.Span;
import parley.scenes.machine.Builtin;
import parley.scenes.machine.Compute;
import parley.scenes.machine.Instruction;
import parley.scenes.machine.ReadInput;
import parley.scenes.machine.Template;
import parley.scenes.syntax.Expr;
import parley.scenes.syntax.Expr.Apply;
import parley.scenes.syntax.Problem;

/** Compiles terms. A built-in inside one becomes an instruction that runs first. */
final class TermCompiler {
  private final Compiler scene;
  private final Scope scope;

  /** Where such instructions go, or null in a place where nothing can run. */
  private final @Nullable Consumer<Instruction> code;

  TermCompiler(Compiler scene, Scope scope, @Nullable Consumer<Instruction> code) {
    this.scene = scene;
    this.scope = scope;
    this.code = code;
  }

  Template value(Expr term) {
    return switch (term) {
      case Expr.Variable variable -> Template.slot(scope.use(variable), term.span());
      case Expr.Wildcard _ ->
          refused(term.span(), "`_` matches anything, but a value is needed here", null);
      default -> shaped(term, this::value);
    };
  }

  List<Template> values(List<Expr> terms) {
    return terms.stream().map(this::value).toList();
  }

  /** A value, or the {@code _} of an address. */
  Template address(Expr term) {
    return term instanceof Expr.Wildcard ? Template.wildcard(term.span()) : value(term);
  }

  Template pattern(Expr term) {
    return switch (term) {
      case Expr.Variable variable -> Template.slot(scope.slot(variable), term.span());
      case Expr.Wildcard _ -> Template.wildcard(term.span());
      default -> shaped(term, this::pattern);
    };
  }

  /** What a message carries: its one argument, or else the list of them. */
  Template body(Apply message, Function<Expr, Template> part) {
    List<Template> args = message.args().stream().map(part).toList();
    return args.size() == 1 ? args.getFirst() : Template.list(args, message.span());
  }

  private Template shaped(Expr term, Function<Expr, Template> part) {
    Span span = term.span();
    return switch (term) {
      case Expr.Constant constant -> Template.constant(scene.shared(constant.value()), span);
      case Expr.ListOf list -> Template.list(list.elements().stream().map(part).toList(), span);
      case Expr.RecordOf record ->
          Template.record(
              List.copyOf(record.fields().keySet()),
              record.parts().stream().map(part).toList(),
              span);
      case Apply call -> nested(call);
      case Expr.Variable _, Expr.Wildcard _ -> part.apply(term);
    };
  }

  private Template nested(Apply call) {
    if (code == null) {
      return refused(
          call.span(), "only constants, variables, lists, records and `_` can stand here", null);
    }
    int slot = scope.temporary();
    if (!computed(call, slot)) {
      boolean decision = scene.declared.isDeclared(call.name());
      return refused(
          call.span(),
          call.name() + " is no built-in, and only built-ins can stand inside a term",
          Objects.requireNonNullElse(
              decision ? null : scene.declared.suggest(call.name()),
              "ask a decision first, with $answer = " + call.name() + "(…) then …"));
    }
    return Template.slot(slot, call.span());
  }

  /** Compiles a call of a built-in or an input into a slot. False if it is a decision's. */
  boolean computed(Apply call, int target) {
    Consumer<Instruction> out = Objects.requireNonNull(code);
    int input = scene.declared.input(call.name());
    Builtin builtin = scene.declared.builtin(call);
    if (input >= 0) {
      checkArity(call, 0, "an input is read with " + call.name() + "()");
      if (target >= 0) {
        out.accept(new ReadInput(target, input, call.span()));
      }
    } else if (builtin != null) {
      int mark = scope.mark();
      List<Template> args = new ArrayList<>(values(call.args()));
      if (builtin.folds() && args.size() > 2) {
        int sum = scope.temporary();
        Template left = args.getFirst();
        for (Template right : args.subList(1, args.size() - 1)) {
          out.accept(new Compute(sum, builtin, List.of(left, right), call.span()));
          left = Template.slot(sum, call.span());
        }
        args = List.of(left, args.getLast());
      } else {
        checkArity(
            call,
            builtin.arity(),
            "it is a built-in; declare it if you mean a decision of your own");
      }
      out.accept(new Compute(target, builtin, args, call.span()));
      scope.release(mark);
    }
    return input >= 0 || builtin != null;
  }

  void checkArity(Apply call, int arity, String hint) {
    if (call.args().size() != arity) {
      scene.findings.add(
          Problem.WRONG_ARITY,
          call.span(),
          call.name()
              + " takes "
              + Notation.count(arity, "argument")
              + ", not "
              + call.args().size(),
          () -> hint);
    }
  }

  private Template refused(Span place, String message, @Nullable String hint) {
    scene.findings.add(Problem.NOT_A_VALUE, place, message, () -> hint);
    return Template.constant(Bool.FALSE, place);
  }
}
