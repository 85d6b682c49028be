package parley.scheme.machine;

import java.util.List;

/**
 * The instructions. An <i>operand</i> is a register of the frame, or the complement of the index of
 * a constant. Register 0 holds the procedure, and its arguments follow. Every register below an
 * instruction's target is in use, and none above it.
 */
public final class Op {
  /** target, operand */
  public static final int MOVE = 0;

  /** target, index among the closure's values */
  public static final int FREE = 1;

  /** target, operand that is a cell */
  public static final int LOAD = 2;

  /** target, operand of its first value, index of a cell with its name */
  public static final int BOX = 3;

  /** operand that is a cell, operand */
  public static final int DEFINE = 4;

  /** The same, for a cell that must have a value. */
  public static final int ASSIGN = 5;

  /**
   * target, index of the code, count, and so many registers or complements of indexes among the
   * closure's values
   */
  public static final int CLOSE = 6;

  /** address */
  public static final int JUMP = 7;

  /** operand, address */
  public static final int UNLESS = 8;

  /** The same as {@link #UNLESS}, on the result of the test before it, which nothing else reads. */
  public static final int BRANCH = 9;

  /** register of the procedure and of the result, {@link #key} */
  public static final int CALL = 10;

  public static final int TAIL_CALL = 11;

  /** operand */
  public static final int RETURN = 12;

  /**
   * From here on each is a call of a global that held a primitive when it was compiled: target,
   * operand, operand, index of the cell, integer. If it no longer does, or the arguments are
   * unusual, the call is made in full.
   */
  public static final int ADD = 13;

  static final int SUBTRACT = 14;
  static final int MULTIPLY = 15;
  static final int CONS = 16;
  static final int VECTOR_REF = 17;

  /** An instruction that compares is this and a bit each for less, equal and greater. */
  static final int ORDERS = 17;

  static final int LESS = ORDERS + 1;
  static final int EQUALS = ORDERS + 2;
  static final int AT_MOST = ORDERS + 3;
  static final int GREATER = ORDERS + 4;
  static final int SAME = 22;
  static final int AT_LEAST = ORDERS + 6;

  /** From here on they take one argument, which is both operands. */
  static final int IS_NULL = 24;

  static final int IS_PAIR = 25;
  static final int NOT = 26;
  static final int IS_ZERO = 27;
  static final int CAR = 28;
  static final int CDR = 29;

  /**
   * A sum or a comparison of a register with the instruction's integer, whose low bits give the
   * comparison.
   */
  static final int ADD_INTEGER = 30;

  static final int COMPARE_INTEGER = 31;

  private static final List<String> INLINED =
      List.of(
          "+",
          "-",
          "*",
          "cons",
          "vector-ref",
          "<",
          "=",
          "<=",
          ">",
          "eq?",
          ">=",
          "null?",
          "pair?",
          "not",
          "zero?",
          "car",
          "cdr");

  private Op() {}

  /** The instruction of a primitive, or -1. */
  static int of(String primitive) {
    return INLINED.contains(primitive) ? ADD + INLINED.indexOf(primitive) : -1;
  }

  /** The instruction, and its integer, for a primitive whose second argument is a constant. */
  public static int[] withInteger(int op, long constant) {
    int small = (short) constant;
    if (small != constant || op == SAME || (op > SUBTRACT && op < LESS) || op > AT_LEAST) {
      return new int[] {op, 0};
    }
    return op >= LESS
        ? new int[] {COMPARE_INTEGER, small << 3 | (op - ORDERS)}
        : new int[] {ADD_INTEGER, op == ADD ? small : -small};
  }

  /**
   * The number of a call's arguments, and whether a library makes it. A call into a library from
   * elsewhere must leave its place behind.
   */
  public static int key(int arguments, boolean inLibrary) {
    return 2 * arguments + (inLibrary ? 1 : 0);
  }

  /** The arguments of a primitive's instruction. */
  public static int arity(int op) {
    return op >= IS_NULL ? 1 : 2;
  }
}
