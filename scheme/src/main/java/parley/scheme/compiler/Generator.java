package parley.scheme.compiler;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.kernel.Span;
import parley.scheme.heap.Cell;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Store;
import parley.scheme.machine.Closure;
import parley.scheme.machine.Code;
import parley.scheme.machine.Op;
import parley.scheme.machine.Primitive;

/**
 * Turns the tree of one {@code lambda} into instructions. Each method puts a value in a register,
 * and may use those above it.
 */
final class Generator {
  private final Store store;
  private final Assembly out;
  private final int level;
  private final Object outer;

  /** The variable by which it knows itself, if that needs no cell. */
  private final @Nullable Local self;

  private final Map<Local, Integer> captured = new LinkedHashMap<>(0);

  private Generator(Store store, int level, @Nullable Local self, Object outer) {
    this.store = store;
    this.out = new Assembly(store);
    this.level = level;
    this.self = self;
    this.outer = outer;
  }

  static Closure generate(Store store, Node node, Object outer) {
    var generator = new Generator(store, 0, null, outer);
    generator.value(node, 1, true);
    return new Closure(store, generator.out.finish(), new Object[0]);
  }

  /** A register, or the complement of an index among the closure's values. */
  private int where(Local variable) {
    return variable.equals(self)
        ? 0
        : variable.level == level
            ? variable.register
            : ~captured.computeIfAbsent(variable, _ -> captured.size());
  }

  /**
   * An operand for a local as it is kept, which is its cell if it has one; or for a global's cell.
   */
  private int kept(Object variable, int target) {
    if (!(variable instanceof Local local)) {
      return ~out.constant(variable);
    }
    int where = where(local);
    if (where >= 0) {
      return where;
    }
    out.emit(Op.FREE, target, ~where);
    return target;
  }

  /** An operand for a value, which is in the target unless it was to be had without. */
  private int operand(Node node, int target) {
    out.use(target + 1);
    return switch (node) {
      case Node.Quoted(Object value) -> ~out.constant(value);
      case Node.CellOf(Local variable) -> kept(variable, target);
      case Node.Get it when it.variable() instanceof Local local && !local.boxed ->
          kept(local, target);
      case Node.Get it -> {
        int cell = kept(it.variable(), target);
        out.at(it.place());
        out.emit(Op.LOAD, target, cell);
        yield target;
      }
      case Node.Lambda it -> close(it, null, target);
      case Node.Put it -> {
        put(it.variable(), it.value(), it.defines(), it.place(), target);
        yield ~out.constant(Constant.UNSPECIFIED);
      }
      case Node.Call it -> call(it, target, false);
      case Node.Block it -> block(it, target, false);
      case Node.Choice it -> choice(it, target, false);
    };
  }

  /** Puts a value in its target, or returns it. */
  private void value(Node node, int target, boolean tail) {
    out.use(target + 1);
    switch (node) {
      case Node.Call it when tail && inlined(it) < 0 -> call(it, target, true);
      case Node.Block it -> block(it, target, tail);
      case Node.Choice it -> choice(it, target, tail);
      default -> {
        int operand = operand(node, target);
        if (tail) {
          out.emit(Op.RETURN, operand);
        } else if (operand != target) {
          out.emit(Op.MOVE, target, operand);
        }
      }
    }
  }

  private void put(Object variable, Node value, boolean defines, @Nullable Span place, int target) {
    int operand = operand(value, target);
    out.use(target + 2);
    int cell = kept(variable, target + 1);
    out.at(place);
    out.emit(defines ? Op.DEFINE : Op.ASSIGN, cell, operand);
  }

  /** The instruction that stands for a call, or -1. */
  private static int inlined(Node.Call call) {
    return call.operator() instanceof Node.Get get
            && get.variable() instanceof Cell cell
            && cell.value instanceof Primitive it
            && it.op >= 0
            && Op.arity(it.op) == call.operands().size()
        ? it.op
        : -1;
  }

  private int call(Node.Call call, int target, boolean tail) {
    List<Node> operands = call.operands();
    int op = inlined(call);
    if (op >= 0) {
      int first = operand(operands.getFirst(), target);
      int second =
          operands.size() == 1
              ? first
              : operand(operands.get(1), first == target ? target + 1 : target);
      out.use(target + 3);
      out.at(call.place());
      var cell = (Cell) ((Node.Get) call.operator()).variable();
      cell.relyOn();
      int[] variant =
          first >= 0 && operands.getLast() instanceof Node.Quoted(Long number)
              ? Op.withInteger(op, number)
              : new int[] {op, 0};
      out.emit(variant[0], target, first, second, out.constant(cell), variant[1]);
      out.constant(cell.value);
    } else {
      value(call.operator(), target, false);
      for (int i = 0; i < operands.size(); i++) {
        value(operands.get(i), target + 1 + i, false);
      }
      out.at(call.place());
      out.emit(
          tail ? Op.TAIL_CALL : Op.CALL, target, Op.key(operands.size(), store.makesConstants()));
    }
    return target;
  }

  private void declare(Local variable, int register) {
    variable.level = level;
    variable.register = register;
    out.use(register + 1);
  }

  private void box(Local variable, int operand) {
    out.emit(
        Op.BOX,
        variable.register,
        operand,
        out.constant(new Cell(store, variable.name, Constant.UNBOUND, null)));
  }

  private int block(Node.Block block, int target, boolean tail) {
    int next = target;
    for (Node.Step step : block.steps()) {
      if (block.recursive() && step.variable() instanceof Local variable && variable.boxed) {
        declare(variable, next++);
        box(variable, ~out.constant(Constant.UNBOUND));
      }
    }
    for (Node.Step step : block.steps().subList(0, block.steps().size() - 1)) {
      Local variable = step.variable();
      if (variable == null) {
        operand(step.value(), next);
      } else if (block.recursive() && variable.boxed) {
        put(variable, step.value(), true, null, next);
      } else {
        if (block.recursive() && step.value() instanceof Node.Lambda lambda) {
          close(lambda, variable, next);
        } else {
          value(step.value(), next, false);
        }
        declare(variable, next++);
        if (variable.boxed) {
          box(variable, variable.register);
        }
      }
    }
    finish(block.steps().getLast().value(), next, target, tail);
    return target;
  }

  /** Works a value out above some variables, and then puts it in the place of the first. */
  private void finish(Node node, int next, int target, boolean tail) {
    if (tail || next == target) {
      value(node, next, tail);
    } else {
      out.emit(Op.MOVE, target, operand(node, next));
    }
  }

  private int choice(Node.Choice choice, int target, boolean tail) {
    var exits = new ArrayList<Integer>();
    for (Node.Clause clause : choice.clauses()) {
      if (clause.variable() instanceof Local variable) {
        value(clause.test(), target, false);
        declare(variable, target);
        out.emit(Op.UNLESS, target, 0);
      } else {
        out.emit(
            clause.test() instanceof Node.Call it && inlined(it) >= 0 ? Op.BRANCH : Op.UNLESS,
            operand(clause.test(), target),
            0);
      }
      int passed = out.hole();
      if (!clause.wanted()) {
        out.emit(Op.JUMP, 0);
        out.land(passed);
        passed = out.hole();
      }
      finish(clause.then(), clause.variable() == null ? target : target + 1, target, tail);
      if (!tail) {
        out.emit(Op.JUMP, 0);
        exits.add(out.hole());
      }
      out.land(passed);
    }
    value(choice.otherwise(), target, tail);
    exits.forEach(out::land);
    return target;
  }

  private int close(Node.Lambda lambda, @Nullable Local named, int target) {
    var inner = new Generator(store, level + 1, named, outer);
    int next = 1;
    for (Local parameter : lambda.parameters()) {
      inner.declare(parameter, next++);
      if (parameter.boxed) {
        inner.box(parameter, parameter.register);
      }
    }
    inner.value(lambda.body(), next, true);
    Code code = inner.out.finish();
    code.name = lambda.name();
    code.hasRest = lambda.hasRest();
    code.required = lambda.parameters().size() - (code.hasRest ? 1 : 0);
    code.entry = code.hasRest ? -1 : Op.key(code.required, code.isLibrary);
    code.source = code.isLibrary ? false : lambda.source();
    code.captured = inner.captured.keySet().stream().map(it -> it.spelling).toArray();
    code.self = named == null ? "" : named.spelling;
    code.outer = outer;
    out.use(target + 1);
    out.emit(Op.CLOSE, target, out.constant(code), inner.captured.size());
    inner.captured.keySet().forEach(variable -> out.emit(where(variable)));
    return target;
  }
}
