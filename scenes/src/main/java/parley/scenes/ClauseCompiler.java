package parley.scenes;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Decision;
import parley.kernel.ListTerm;
import parley.kernel.Span;
import parley.scenes.Scope.Known;
import parley.scenes.machine.Ask;
import parley.scenes.machine.Assembler;
import parley.scenes.machine.Assembler.Label;
import parley.scenes.machine.Assign;
import parley.scenes.machine.Attempt;
import parley.scenes.machine.Builtin;
import parley.scenes.machine.Call;
import parley.scenes.machine.Clause;
import parley.scenes.machine.Compute;
import parley.scenes.machine.Copy;
import parley.scenes.machine.Exit;
import parley.scenes.machine.NextElement;
import parley.scenes.machine.Par;
import parley.scenes.machine.ParallelFor;
import parley.scenes.machine.Park;
import parley.scenes.machine.Receive;
import parley.scenes.machine.Send;
import parley.scenes.machine.SetDeadline;
import parley.scenes.machine.Template;
import parley.scenes.syntax.Expr;
import parley.scenes.syntax.Op;
import parley.scenes.syntax.Problem;
import parley.scenes.syntax.SceneTree;

/** Compiles the operations of one clause into instructions. */
final class ClauseCompiler {
  private static final int[] NO_SLOTS = {};

  /**
   * What surrounds an operation.
   *
   * @param fail where its failure leads
   * @param last whether it is in last position
   * @param waits how many attempts of this clause are open around it
   */
  private record Context(Label fail, boolean last, int waits) {
    Context notLast() {
      return new Context(fail, false, waits);
    }

    Context failingTo(Label other) {
      return new Context(other, last, waits);
    }
  }

  private final Compiler scene;
  private final SceneTree.Clause clause;
  private final int number;
  private final Scope scope;
  private final Assembler code;
  private final List<Decision> decisions = new ArrayList<>();
  private final Map<Span, Receive> receives = new HashMap<>();

  ClauseCompiler(Compiler scene, SceneTree.Clause clause, int number) {
    this.scene = scene;
    this.clause = clause;
    this.number = number;
    this.scope = new Scope(scene.findings, clause.head());
    this.code = new Assembler(clause.head());
  }

  void define(Clause compiled) {
    List<Expr> parameters = clause.parameters();
    List<Boolean> plain = parameters.stream().map(scope::parameter).toList();
    parameters.forEach(scope::declare);
    clause.body().walk(op -> Bindings.terms(op).forEach(scope::declare));
    var head = new TermCompiler(scene, scope, null);
    var guards = new ArrayList<Template>();
    for (int i = 0; i < parameters.size(); i++) {
      guards.add(plain.get(i) ? Template.wildcard(clause.head()) : head.pattern(parameters.get(i)));
      Bindings.inPattern(parameters.get(i), scope::bind);
    }
    toExit(clause.body(), true);
    scope.warnOfUnused();
    compiled.define(guards, scope.size(), code.finish());
  }

  List<Decision> decisions() {
    return decisions;
  }

  /** Compiles all that a clause or a branch does. */
  private void toExit(Op op, boolean last) {
    Label fail = code.label();
    op(op, new Context(fail, last, 0));
    code.add(new Exit(true, op.span()));
    code.stop();
    code.place(fail);
    code.add(new Exit(false, op.span()));
    code.stop();
  }

  private void op(Op op, Context context) {
    int mark = scope.mark();
    switch (op) {
      case Op.Nothing _ -> {}
      case Op.Then then -> then(then.steps(), context);
      case Op.Or or -> or(or.choices(), context);
      case Op.Par par -> par(par, context);
      case Op.WaitFor wait -> waitFor(wait, context);
      case Op.For loop -> loop(loop, context);
      case Op.Call call -> call(call, context);
      case Op.Compute compute -> compute(compute, context);
      case Op.Send send -> send(send, context);
      case Op.Receive receive -> receive(receive, context);
    }
    scope.release(mark);
  }

  private TermCompiler terms(Context context) {
    return new TermCompiler(scene, scope, instruction -> code.add(instruction, context.fail()));
  }

  private void then(List<Op> steps, Context context) {
    steps.subList(0, steps.size() - 1).forEach(step -> op(step, context.notLast()));
    op(steps.getLast(), context);
  }

  private void or(List<Op> choices, Context context) {
    Label end = code.label();
    Known before = scope.known;
    Known after = null;
    for (Op choice : choices.subList(0, choices.size() - 1)) {
      int mark = scope.mark();
      Label otherwise = code.label();
      scope.known = before.copy();
      Runnable undo = save(Bindings.changed(choice, scope), choice.span());
      op(choice, context.failingTo(otherwise));
      code.goTo(end);
      after = meet(after, scope.known);
      code.place(otherwise);
      undo.run();
      scope.release(mark);
    }
    scope.known = before;
    op(choices.getLast(), context);
    scope.known = meet(after, scope.known);
    code.place(end);
  }

  private static Known meet(@Nullable Known earlier, Known latest) {
    if (earlier != null) {
      latest.either(earlier);
    }
    return latest;
  }

  /** Adds code that saves what it must of some slots. The result adds code that restores them. */
  private Runnable save(BitSet slots, Span span) {
    BitSet may = scope.known.may();
    int[] kept = slots.stream().filter(may::get).toArray();
    int[] cleared = slots.stream().filter(slot -> !may.get(slot)).toArray();
    int[] spare = IntStream.range(0, kept.length).map(_ -> scope.temporary()).toArray();
    if (kept.length > 0) {
      code.add(new Copy(kept, spare, NO_SLOTS, span));
    }
    return () -> {
      if (!slots.isEmpty()) {
        code.add(new Copy(spare, kept, cleared, span));
      }
    };
  }

  private void par(Op.Par par, Context context) {
    List<Label> sides = par.sides().stream().map(_ -> code.label()).toList();
    Label end = code.label();
    code.add(new Par(sides, boundBySides(par), par.span()), context.fail());
    code.goTo(end);
    Known before = scope.known;
    Known after = before.copy();
    for (int i = 0; i < sides.size(); i++) {
      scope.known = before.copy();
      code.place(sides.get(i));
      toExit(par.sides().get(i), false);
      after.both(scope.known);
    }
    scope.known = after;
    code.place(end);
  }

  private List<int[]> boundBySides(Op.Par par) {
    var bound = new ArrayList<int[]>();
    var earlier = new BitSet();
    for (Op side : par.sides()) {
      var slots = new BitSet();
      Bindings.made(
          side,
          scope,
          false,
          variable -> {
            int slot = scope.slot(variable);
            if (earlier.get(slot) && !slots.get(slot)) {
              scene.findings.add(
                  Problem.BOUND_TWICE,
                  variable.span(),
                  variable + " is bound on both sides of `par`",
                  () -> "their bindings are merged at the end, so give each side its own name");
            }
            slots.set(slot);
          });
      earlier.or(slots);
      bound.add(slots.stream().toArray());
    }
    return bound;
  }

  private void waitFor(Op.WaitFor wait, Context context) {
    Span span = wait.span();
    Op.Timeout timeout = wait.timeout();
    int deadline = Park.NONE;
    if (timeout != null && timeout.when() != null) {
      deadline = scope.temporary();
      code.add(
          new SetDeadline(deadline, terms(context).value(timeout.when()), timeout.when().span()));
    }
    int pause = Park.NONE;
    if (Waits.mayAsk(wait.body(), context.last(), scene.declared, this::leadsBack)) {
      pause = scope.temporary();
      code.add(new Copy(NO_SLOTS, NO_SLOTS, new int[] {pause}, span));
    }
    Runnable undo = save(Bindings.changed(wait.body(), scope), span);
    Label attempt = code.label();
    Label failed = code.label();
    Label timedOut = code.label();
    Label end = code.label();
    Known before = scope.known.copy();

    code.place(attempt);
    code.add(new Attempt(true, span));
    op(wait.body(), new Context(failed, context.last(), context.waits() + 1));
    // Consuming a message leaves no attempt calm, so then there is nothing to count down.
    if (!Waits.consumes(wait.body())) {
      code.add(new Attempt(false, span));
    }
    code.goTo(end);

    code.place(failed);
    undo.run();
    boolean idle = timeout != null && timeout.when() == null;
    code.add(new Park(deadline, pause, idle, awaited(wait.body()), span), timedOut);
    code.goTo(attempt);

    code.place(timedOut);
    if (timeout != null) {
      Known succeeded = scope.known;
      scope.known = before;
      op(timeout.handler(), context);
      scope.known.either(succeeded);
    }
    code.place(end);
  }

  private List<Receive> awaited(Op body) {
    var first = new ArrayList<Op.Receive>();
    Waits.firstReceives(body, first);
    return first.stream().map(op -> Objects.requireNonNull(receives.get(op.span()))).toList();
  }

  private void loop(Op.For loop, Context context) {
    Span span = loop.span();
    int list = scope.temporary();
    int collected = scope.temporary();
    code.add(new Assign(list, terms(context).value(loop.list()), span));
    Known before = scope.known.copy();
    if (loop.parallel()) {
      allAtOnce(loop, list, collected, context);
    } else {
      inOrder(loop, list, collected, context);
    }
    scope.known = before;
    if (loop.target() != null) {
      code.add(new Assign(scope.bind(loop.target()), Template.slot(collected, span), span));
    }
  }

  private void allAtOnce(Op.For loop, int list, int collected, Context context) {
    Label fork = code.label();
    Label body = code.label();
    code.goTo(fork);
    int item = scope.bind(loop.item());
    code.place(body);
    toExit(loop.body(), false);
    Template yielded = loop.yielded() == null ? null : terms(context).value(loop.yielded());
    code.place(fork);
    code.add(
        new ParallelFor(
            Template.slot(list, loop.span()), item, body, yielded, collected, loop.span()),
        context.fail());
  }

  private void inOrder(Op.For loop, int list, int collected, Context context) {
    Span span = loop.span();
    Label next = code.label();
    Label end = code.label();
    BitSet inside = Bindings.changed(loop.body(), scope);
    inside.set(scope.slot(loop.item()));
    Runnable undo = save(inside, span);
    code.add(new Assign(collected, Template.constant(ListTerm.EMPTY, span), span));
    code.place(next);
    code.add(new NextElement(list, scope.bind(loop.item()), span), end);
    op(loop.body(), context.notLast());
    if (loop.yielded() != null) {
      var args = List.of(Template.slot(collected, span), terms(context).value(loop.yielded()));
      code.add(new Compute(collected, Builtin.APPEND, args, span));
    }
    undo.run();
    code.goTo(next);
    code.place(end);
  }

  private void call(Op.Call call, Context context) {
    List<Template> args = terms(context).values(call.args());
    boolean jump = context.last() && leadsBack(call);
    code.add(
        new Call(args, scene.targets(call), jump ? context.waits() : Call.RETURNS, call.span()),
        context.fail());
  }

  private boolean leadsBack(Op.Call call) {
    return scene.calls.leadsBack(call, number);
  }

  private void compute(Op.Compute compute, Context context) {
    TermCompiler terms = terms(context);
    int target = compute.target() == null ? Ask.NOWHERE : scope.slot(compute.target());
    if (!(compute.value() instanceof Expr.Apply call)) {
      code.add(new Assign(target, terms.value(compute.value()), compute.span()));
    } else if (!terms.computed(call, target)) {
      Decision decision = scene.declared.decision(call);
      if (scene.declared.isDeclared(call.name())) {
        terms.checkArity(
            call,
            decision.parameters().size(),
            "it is declared on line " + decision.place().line());
      }
      decisions.add(decision);
      code.add(new Ask(target, decision, terms.values(call.args()), call.span()), context.fail());
    }
    if (compute.target() != null) {
      scope.bind(compute.target());
    }
  }

  private void send(Op.Send send, Context context) {
    TermCompiler terms = terms(context);
    code.add(
        new Send(
            scene.declared.channel(send.message()),
            terms.body(send.message(), terms::value),
            terms.address(send.name()),
            terms.address(send.role()),
            scene.audiences,
            scene.properties,
            send.span()),
        context.fail());
  }

  private void receive(Op.Receive op, Context context) {
    TermCompiler terms = terms(context);
    var receive =
        new Receive(
            scene.declared.channel(op.message()),
            terms.body(op.message(), terms::pattern),
            terms.pattern(op.name()),
            terms.pattern(op.role()),
            scope::mayBeBound,
            scope::isBound,
            op.span());
    code.add(receive, context.fail());
    receives.put(op.span(), receive);
    Bindings.received(op, scope::bind);
  }
}
