package parley.scheme.machine;

import org.jspecify.annotations.Nullable;
import parley.scheme.heap.Cell;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Equality;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Store;
import parley.scheme.heap.Vector;
import parley.scheme.heap.Wrong;

/**
 * Takes instructions, and the plain calls and returns between closures. It is one method with few
 * variables, so that the JIT compiler keeps them in registers.
 */
final class Loop {
  private Loop() {}

  /**
   * Goes on from the stack's frame and address. Gives the value that the foot of the stack has
   * returned; or null, with a call set up that it cannot make itself.
   */
  static @Nullable Object run(Stack stack, Store store, Args args) {
    Object[] s = stack.registers;
    int frame = stack.frame;
    int pc = stack.address;
    int[] ops = ((Closure) s[frame]).code.ops;
    Object[] k = ((Closure) s[frame]).code.constants;
    while (true) {
      int op = ops[pc];
      int x = ops[pc + 1];
      boolean truth;
      switch (op) {
        case Op.MOVE -> {
          s[frame + x] = operand(ops[pc + 2], s, frame, k);
          pc += 3;
          continue;
        }
        case Op.FREE -> {
          s[frame + x] = ((Closure) s[frame]).values[ops[pc + 2]];
          pc += 3;
          continue;
        }
        case Op.LOAD -> {
          var cell = (Cell) operand(ops[pc + 2], s, frame, k);
          if (cell.value == Constant.UNBOUND) {
            throw unbound(cell, args, s[frame], pc);
          }
          s[frame + x] = cell.value;
          pc += 3;
          continue;
        }
        case Op.JUMP -> {
          pc = x;
          continue;
        }
        case Op.UNLESS, Op.BRANCH -> {
          pc = Equality.isTrue(operand(x, s, frame, k)) ? pc + 3 : ops[pc + 2];
          continue;
        }
        case Op.CALL, Op.TAIL_CALL -> {
          int count = ops[pc + 2] >> 1;
          if (!(s[frame + x] instanceof Closure callee)
              || (callee.code.entry | (ops[pc + 2] & 1)) != ops[pc + 2]
              || store.fuel < 0
              || frame + x + callee.code.registers > stack.limit) {
            if (op == Op.CALL && s[frame + x] instanceof Primitive it && it.isPlain(count)) {
              at(args, s[frame], pc);
              s[frame + x] = it.call(args.of(s, frame + x, count));
              pc += 3;
              continue;
            }
            return leave(stack, args, frame, pc, op == Op.CALL ? pc + 3 : -1, count);
          }
          if (op == Op.CALL) {
            stack.links[frame + x] = (long) frame << 32 | (pc + 3);
            frame += x;
          } else {
            for (int i = 0; i <= count; i++) {
              s[frame + i] = s[frame + x + i];
            }
          }
          store.fuel -= callee.code.cost;
          ops = callee.code.ops;
          k = callee.code.constants;
          pc = 0;
          continue;
        }
        case Op.RETURN -> {
          Object value = operand(x, s, frame, k);
          if (frame == 0) {
            stack.frame = 0;
            return value;
          }
          s[frame] = value;
          long link = stack.links[frame];
          pc = (int) link;
          frame = (int) (link >>> 32);
          ops = ((Closure) s[frame]).code.ops;
          k = ((Closure) s[frame]).code.constants;
          continue;
        }
        case Op.BOX, Op.DEFINE, Op.ASSIGN, Op.CLOSE -> {
          pc = make(store, args, s, frame, pc);
          continue;
        }
        case Op.ADD -> {
          if (!(first(ops, pc, s, frame, k) instanceof Long a
              && second(ops, pc, s, frame, k) instanceof Long b
              && isSmall(a, b)
              && isIntact(store, ops, pc, k))) {
            return inFull(stack, args, frame, pc);
          }
          s[frame + x] = a + b;
          pc += 6;
          continue;
        }
        case Op.ADD_INTEGER -> {
          if (!(s[frame + ops[pc + 2]] instanceof Long a
              && isSmall(a, 0)
              && isIntact(store, ops, pc, k))) {
            return inFull(stack, args, frame, pc);
          }
          s[frame + x] = a + ops[pc + 5];
          pc += 6;
          continue;
        }
        case Op.SUBTRACT -> {
          if (!(first(ops, pc, s, frame, k) instanceof Long a
              && second(ops, pc, s, frame, k) instanceof Long b
              && isSmall(a, b)
              && isIntact(store, ops, pc, k))) {
            return inFull(stack, args, frame, pc);
          }
          s[frame + x] = a - b;
          pc += 6;
          continue;
        }
        case Op.CAR, Op.CDR -> {
          if (!(first(ops, pc, s, frame, k) instanceof Pair pair && isIntact(store, ops, pc, k))) {
            return inFull(stack, args, frame, pc);
          }
          s[frame + x] = op == Op.CAR ? pair.car : pair.cdr;
          pc += 6;
          continue;
        }
        case Op.MULTIPLY, Op.CONS, Op.VECTOR_REF -> {
          if (!isIntact(store, ops, pc, k)
              || !(other(store, op, first(ops, pc, s, frame, k), second(ops, pc, s, frame, k))
                  instanceof Object value)) {
            return inFull(stack, args, frame, pc);
          }
          s[frame + x] = value;
          pc += 6;
          continue;
        }
        case Op.EQUALS, Op.LESS, Op.GREATER, Op.AT_MOST, Op.AT_LEAST -> {
          if (!(first(ops, pc, s, frame, k) instanceof Long a
              && second(ops, pc, s, frame, k) instanceof Long b)) {
            return inFull(stack, args, frame, pc);
          }
          truth = ((op - Op.ORDERS) & (a < b ? 1 : a > b ? 4 : 2)) != 0;
        }
        case Op.COMPARE_INTEGER -> {
          if (!(s[frame + ops[pc + 2]] instanceof Long a)) {
            return inFull(stack, args, frame, pc);
          }
          int b = ops[pc + 5] >> 3;
          truth = (ops[pc + 5] & (a < b ? 1 : a > b ? 4 : 2)) != 0;
        }
        case Op.IS_ZERO -> {
          if (!(first(ops, pc, s, frame, k) instanceof Long a)) {
            return inFull(stack, args, frame, pc);
          }
          truth = a == 0;
        }
        case Op.SAME ->
            truth = Equality.eqv(store, first(ops, pc, s, frame, k), second(ops, pc, s, frame, k));
        case Op.IS_NULL -> truth = first(ops, pc, s, frame, k) == Constant.NIL;
        case Op.IS_PAIR -> truth = first(ops, pc, s, frame, k) instanceof Pair;
        default -> truth = !Equality.isTrue(first(ops, pc, s, frame, k));
      }
      if (!isIntact(store, ops, pc, k)) {
        return inFull(stack, args, frame, pc);
      }
      if (ops[pc + 6] == Op.BRANCH) {
        pc = truth ? pc + 9 : ops[pc + 8];
      } else {
        s[frame + x] = truth;
        pc += 6;
      }
    }
  }

  private static Object operand(int operand, Object[] s, int frame, Object[] constants) {
    return operand >= 0 ? s[frame + operand] : constants[~operand];
  }

  private static Object first(int[] ops, int pc, Object[] s, int frame, Object[] constants) {
    return operand(ops[pc + 2], s, frame, constants);
  }

  private static Object second(int[] ops, int pc, Object[] s, int frame, Object[] constants) {
    return operand(ops[pc + 3], s, frame, constants);
  }

  /**
   * Whether the global of a primitive's instruction still holds that primitive, which is the next
   * constant.
   */
  private static boolean isIntact(Store store, int[] ops, int pc, Object[] constants) {
    return !store.redefined || isUnchanged(ops, pc, constants);
  }

  private static boolean isUnchanged(int[] ops, int pc, Object[] constants) {
    return Equality.same(((Cell) constants[ops[pc + 4]]).value, constants[ops[pc + 4] + 1]);
  }

  private static boolean isSmall(long a, long b) {
    return ((a ^ (a << 1)) | (b ^ (b << 1))) >= 0;
  }

  private static @Nullable Object other(Store store, int op, Object first, Object second) {
    if (op == Op.CONS) {
      return new Pair(store, first, second);
    }
    if (!(second instanceof Long b)) {
      return null;
    }
    if (op == Op.MULTIPLY) {
      return first instanceof Long a && a == a.intValue() && b == b.intValue()
          ? (Object) (a * b)
          : null;
    }
    return first instanceof Vector it && b >= 0 && b < it.items.length
        ? it.items[b.intValue()]
        : null;
  }

  private static void at(Args args, Object closure, int pc) {
    args.code = ((Closure) closure).code;
    args.address = pc;
  }

  private static Wrong unbound(Cell cell, Args args, Object closure, int pc) {
    at(args, closure, pc);
    return new Wrong(
        cell.home == null ? "this variable has no value yet:" : "unbound variable:", cell.name);
  }

  /** The instructions that make or change something. Gives the next address. */
  private static int make(Store store, Args args, Object[] s, int frame, int pc) {
    var self = (Closure) s[frame];
    int[] ops = self.code.ops;
    Object[] k = self.code.constants;
    int x = ops[pc + 1];
    if (ops[pc] == Op.BOX) {
      s[frame + x] =
          new Cell(store, ((Cell) k[ops[pc + 3]]).name, first(ops, pc, s, frame, k), null);
      return pc + 4;
    } else if (ops[pc] == Op.CLOSE) {
      var values = new Object[ops[pc + 3]];
      for (int i = 0; i < values.length; i++) {
        int from = ops[pc + 4 + i];
        values[i] = from >= 0 ? s[frame + from] : self.values[~from];
      }
      s[frame + x] = new Closure(store, (Code) k[ops[pc + 2]], values);
      return pc + 4 + values.length;
    }
    var cell = (Cell) operand(x, s, frame, k);
    if (ops[pc] == Op.ASSIGN && cell.value == Constant.UNBOUND) {
      throw unbound(cell, args, self, pc);
    }
    at(args, self, pc);
    cell.set(store, first(ops, pc, s, frame, k));
    return pc + 3;
  }

  /** Sets up the call that a primitive's instruction stands for. */
  private static @Nullable Object inFull(Stack stack, Args args, int frame, int pc) {
    Object[] s = stack.registers;
    Code code = ((Closure) s[frame]).code;
    var cell = (Cell) code.constants[code.ops[pc + 4]];
    if (cell.value == Constant.UNBOUND) {
      throw unbound(cell, args, s[frame], pc);
    }
    Object a = first(code.ops, pc, s, frame, code.constants);
    Object b = second(code.ops, pc, s, frame, code.constants);
    int base = frame + code.ops[pc + 1];
    s[base] = cell.value;
    s[base + 1] = a;
    s[base + 2] = b;
    return leave(
        stack,
        args,
        frame,
        pc,
        pc + 6,
        Op.arity(((Primitive) code.constants[code.ops[pc + 4] + 1]).op));
  }

  /**
   * Hands the call of an instruction to the machine. It returns to an address, or is a tail call if
   * that is negative.
   */
  private static @Nullable Object leave(
      Stack stack, Args args, int frame, int pc, int back, int count) {
    Object[] s = stack.registers;
    int base = frame + ((Closure) s[frame]).code.ops[pc + 1];
    at(args, s[frame], pc);
    stack.count = count;
    stack.frame = back < 0 ? frame : base;
    if (back < 0) {
      System.arraycopy(s, base, s, frame, count + 1);
    } else {
      stack.links[base] = (long) frame << 32 | back;
    }
    return null;
  }
}
