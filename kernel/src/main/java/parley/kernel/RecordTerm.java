package parley.kernel;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Named fields. They are kept in the order of their names, so each record has one form. */
public final class RecordTerm extends Term {
  private final String[] names;
  private final Term[] values;
  private final int weight;
  private final int depth;

  private RecordTerm(String[] names, Term[] values, long weight, int depth) {
    this.names = names;
    this.values = values;
    this.weight = Limits.checkWeight(weight);
    this.depth = depth;
  }

  /** The record of these fields. */
  public static RecordTerm copyOf(Map<String, ? extends Term> fields) {
    String[] names = fields.keySet().toArray(new String[0]);
    Arrays.sort(names);
    var values = new Term[names.length];
    fields.forEach((name, value) -> values[Arrays.binarySearch(names, name)] = value);
    return sorted(names, values);
  }

  /**
   * The record of fields whose names are distinct and in order. The caller must never write to
   * either array again.
   */
  public static RecordTerm sorted(String[] names, Term[] values) {
    long weight = PART;
    int deepest = 0;
    for (int i = 0; i < names.length; i++) {
      weight += (long) names[i].length() + values[i].weight();
      deepest = Math.max(deepest, values[i].depth());
    }
    return new RecordTerm(names, values, weight, Limits.deeper(deepest));
  }

  /** The number of fields. */
  public int size() {
    return names.length;
  }

  /** The names of the fields, in order. */
  public List<String> names() {
    return Collections.unmodifiableList(Arrays.asList(names));
  }

  /** The values of the fields, in the order of their names. */
  public List<Term> values() {
    return Collections.unmodifiableList(Arrays.asList(values));
  }

  /** The value of a field, or null if there is no such field. */
  public @Nullable Term get(String name) {
    int at = Arrays.binarySearch(names, name);
    return at < 0 ? null : values[at];
  }

  /** This record with a field added or replaced. */
  public RecordTerm with(String name, Term value) {
    int at = Arrays.binarySearch(names, name);
    long heavier = (long) weight + value.weight();
    int deeper = Math.max(depth, Limits.deeper(value.depth()));
    if (at < 0) {
      return new RecordTerm(
          inserted(names, ~at, name),
          inserted(values, ~at, value),
          heavier + name.length(),
          deeper);
    }
    Term[] changed = values.clone();
    changed[at] = value;
    return new RecordTerm(names, changed, heavier - values[at].weight(), deeper);
  }

  /** This record without a field. */
  public RecordTerm without(String name) {
    int at = Arrays.binarySearch(names, name);
    return at < 0 ? this : sorted(removed(names, at), removed(values, at));
  }

  private static <T> T[] inserted(T[] old, int at, T element) {
    T[] grown = Arrays.copyOf(old, old.length + 1);
    System.arraycopy(old, at, grown, at + 1, old.length - at);
    grown[at] = element;
    return grown;
  }

  private static <T> T[] removed(T[] old, int at) {
    T[] shrunk = Arrays.copyOf(old, old.length - 1);
    System.arraycopy(old, at + 1, shrunk, at, shrunk.length - at);
    return shrunk;
  }

  @Override
  public Map<String, Term> asMap() {
    var fields = new LinkedHashMap<String, Term>();
    for (int i = 0; i < names.length; i++) {
      fields.put(names[i], values[i]);
    }
    return Collections.unmodifiableMap(fields);
  }

  @Override
  public int weight() {
    return weight;
  }

  @Override
  public int depth() {
    return depth;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RecordTerm that
        && Arrays.equals(names, that.names)
        && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(names) + Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    var text = new StringJoiner(", ", "{", "}");
    for (int i = 0; i < names.length; i++) {
      text.add(Notation.field(names[i]) + ": " + values[i]);
    }
    return text.toString();
  }
}
