package parley.scenes.machine;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import parley.kernel.Term;
import parley.kernel.Unknown;

/** The operations that need no mind. {@code toString()} gives the name that a scene writes. */
public enum Builtin implements Unknown.Operation {
  ADD(2, Group.NUMBERS),
  SUB(2, Group.NUMBERS),
  MUL(2, Group.NUMBERS),
  DIV(2, Group.NUMBERS),
  MOD(2, Group.NUMBERS),
  ABS(1, Group.NUMBERS),
  ROUND(1, Group.NUMBERS),
  FLOOR(1, Group.NUMBERS),
  MIN(2, Group.NUMBERS),
  MAX(2, Group.NUMBERS),
  LT(2, Group.NUMBERS),
  LE(2, Group.NUMBERS),
  GT(2, Group.NUMBERS),
  GE(2, Group.NUMBERS),
  EQ(2, Group.NUMBERS),
  NE(2, Group.NUMBERS),

  SIZE(1, Group.CONTAINERS),
  NTH(2, Group.CONTAINERS),
  FIRST(1, Group.CONTAINERS),
  LAST(1, Group.CONTAINERS),
  REST(1, Group.CONTAINERS),
  APPEND(2, Group.CONTAINERS),
  GET(2, Group.CONTAINERS),

  RANGE(2, Group.CONTAINERS),
  CONCAT(2, Group.CONTAINERS),
  CONTAINS(2, Group.CONTAINERS),
  REMOVE(2, Group.CONTAINERS),
  SLICE(3, Group.CONTAINERS),
  REVERSE(1, Group.CONTAINERS),
  SORT(1, Group.CONTAINERS),
  SUM(1, Group.CONTAINERS),
  PUT(3, Group.CONTAINERS),
  KEYS(1, Group.CONTAINERS),
  VALUES(1, Group.CONTAINERS),

  TEXT(1, Group.TEXTS),
  NUMBER(1, Group.TEXTS),
  SPLIT(2, Group.TEXTS),
  JOIN(2, Group.TEXTS),
  TRIM(1, Group.TEXTS),
  UPPER(1, Group.TEXTS),
  LOWER(1, Group.TEXTS),

  COUNT(1, Group.SCENE),
  MEMBERS(1, Group.SCENE),
  SELF(0, Group.SCENE),
  DEADLINE(1, Group.SCENE),
  FAIL(0, Group.SCENE),
  RESULT(2, Group.SCENE);

  /** Where each is implemented. */
  enum Group {
    NUMBERS,
    CONTAINERS,
    TEXTS,
    SCENE
  }

  private final String word = name().toLowerCase(Locale.ROOT);
  private final int arity;
  final Group group;

  Builtin(int arity, Group group) {
    this.arity = arity;
    this.group = group;
  }

  public static @Nullable Builtin named(String name) {
    for (Builtin builtin : values()) {
      if (builtin.word.equals(name)) {
        return builtin;
      }
    }
    return null;
  }

  public static List<String> names() {
    return Arrays.stream(values()).map(Builtin::toString).toList();
  }

  public int arity() {
    return arity;
  }

  /**
   * Whether a call with so many arguments means this built-in. A name such as {@code first} or
   * {@code round} is free for a decision with other arguments; {@code sub} or {@code result} never
   * is.
   */
  public boolean claims(int arguments) {
    return switch (this) {
      case ADD, SUB, LT, LE, GT, GE, EQ, NE -> true;
      default -> group == Group.SCENE || arguments == arity || (folds() && arguments > arity);
    };
  }

  /** Whether it also takes more arguments than two, and works through them from the left. */
  public boolean folds() {
    return this == CONCAT || this == ADD || this == MUL || this == MIN || this == MAX;
  }

  /** Its value, or null if it fails. Arguments past its arity are ignored. */
  @Nullable Term apply(Term a, Term b, Term c) {
    return switch (group) {
      case NUMBERS -> Arithmetic.apply(this, a, b);
      case CONTAINERS -> Containers.apply(this, a, b, c);
      case TEXTS -> Texts.apply(this, a, b);
      case SCENE -> throw new IllegalStateException(word + " needs a conversation");
    };
  }

  @Override
  public @Nullable Term apply(List<Term> args) {
    return apply(args.getFirst(), args.get(Math.min(1, arity - 1)), args.getLast());
  }

  @Override
  public boolean isShallow() {
    return this == SIZE || this == NTH || this == GET;
  }

  @Override
  public String toString() {
    return word;
  }
}
