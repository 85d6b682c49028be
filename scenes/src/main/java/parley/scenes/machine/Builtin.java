package parley.scenes.machine;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The operations that need no mind. {@code toString()} gives the name that a scene writes. */
public enum Builtin {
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

  SIZE(1, Group.LOOKUPS),
  NTH(2, Group.LOOKUPS),
  FIRST(1, Group.LOOKUPS),
  LAST(1, Group.LOOKUPS),
  REST(1, Group.LOOKUPS),
  APPEND(2, Group.LOOKUPS),
  GET(2, Group.LOOKUPS),

  RANGE(2, Group.COLLECTIONS),
  CONCAT(2, Group.COLLECTIONS),
  CONTAINS(2, Group.COLLECTIONS),
  REMOVE(2, Group.COLLECTIONS),
  SLICE(3, Group.COLLECTIONS),
  REVERSE(1, Group.COLLECTIONS),
  SORT(1, Group.COLLECTIONS),
  SUM(1, Group.COLLECTIONS),
  PUT(3, Group.COLLECTIONS),
  KEYS(1, Group.COLLECTIONS),
  VALUES(1, Group.COLLECTIONS),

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
    /** Those on lists and records whose cost does not grow with them. */
    LOOKUPS,
    COLLECTIONS,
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

  /** Whether it also takes more arguments than two, and works through them from the left. */
  public boolean folds() {
    return this == CONCAT || this == ADD || this == MUL || this == MIN || this == MAX;
  }

  @Override
  public String toString() {
    return word;
  }
}
