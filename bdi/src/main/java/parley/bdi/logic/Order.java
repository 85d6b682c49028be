package parley.bdi.logic;

import java.util.Arrays;
import java.util.List;

/** The order of values: numbers, strings, lists, literals, and then variables. */
public final class Order {
  private Order() {}

  private static int rank(Value value) {
    return switch (value) {
      case Num _ -> 0;
      case Str _ -> 1;
      case Struct _ -> Struct.isList(value) ? 2 : 3;
      case Ref _, Slot _ -> 4;
    };
  }

  /**
   * Compares two values that are worked out. It is 0 only if they are the same, annotations and
   * all.
   */
  public static int compare(Value first, Value second) {
    Value a = first.now();
    Value b = second.now();
    if (a instanceof Num x && b instanceof Num y) {
      return Double.compare(x.value, y.value);
    } else if (rank(a) != rank(b)) {
      return Integer.compare(rank(a), rank(b));
    } else if (a instanceof Str x && b instanceof Str y) {
      return x.text.compareTo(y.text);
    } else if (a instanceof Struct x && b instanceof Struct y) {
      int order = compareBare(x, y);
      return order != 0
          ? order
          : compareAll(Arrays.asList(x.annotations), Arrays.asList(y.annotations));
    }
    return a.equals(b) ? 0 : a.hashCode() < b.hashCode() ? -1 : 1;
  }

  static int compareBare(Struct a, Struct b) {
    if (Struct.isList(a) && Struct.isList(b)) {
      return compareAll(Struct.elements(a), Struct.elements(b));
    }
    int order = positive(a.name).compareTo(positive(b.name));
    order = order != 0 ? order : Integer.compare(a.name.length(), b.name.length());
    return order != 0 ? order : compareAll(Arrays.asList(a.args), Arrays.asList(b.args));
  }

  private static String positive(String name) {
    return name.startsWith("~") ? name.substring(1) : name;
  }

  private static int compareAll(List<Value> a, List<Value> b) {
    int order = 0;
    for (int i = 0; order == 0 && i < a.size() && i < b.size(); i++) {
      order = compare(a.get(i), b.get(i));
    }
    return order != 0 ? order : Integer.compare(a.size(), b.size());
  }
}
