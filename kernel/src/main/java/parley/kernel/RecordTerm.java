package parley.kernel;

import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePMap;

/**
 * Named fields, in the order of their names, so that each record has one form. Records share their
 * structure, so a change takes logarithmic time and one can serve as a large table.
 */
public final class RecordTerm extends Term {
  /** The record with no field. */
  public static final RecordTerm EMPTY = new RecordTerm(TreePMap.empty(), PART, 1);

  private final TreePMap<String, Term> fields;
  private final int weight;
  private final int depth;

  private RecordTerm(TreePMap<String, Term> fields, long weight, int depth) {
    this.fields = fields;
    this.weight = Limits.checkWeight(weight);
    this.depth = depth;
  }

  /** The number of fields. */
  public int size() {
    return fields.size();
  }

  /** The value of a field, or null if there is no such field. */
  public @Nullable Term get(String name) {
    return fields.get(name);
  }

  /** This record with a field added or replaced. */
  public RecordTerm with(String name, Term value) {
    return new RecordTerm(
        fields.plus(name, value),
        weightWithout(name) + name.length() + value.weight(),
        Math.max(depth, Limits.deeper(value.depth())));
  }

  /** This record without a field. */
  public RecordTerm without(String name) {
    return new RecordTerm(fields.minus(name), weightWithout(name), depth);
  }

  private long weightWithout(String name) {
    return get(name) instanceof Term old ? weight - name.length() - old.weight() : weight;
  }

  @Override
  public Map<String, Term> asMap() {
    return fields;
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
    return other instanceof RecordTerm that && weight == that.weight && fields.equals(that.fields);
  }

  @Override
  public int hashCode() {
    return fields.hashCode();
  }

  @Override
  public String toString() {
    var text = new StringJoiner(", ", "{", "}");
    fields.forEach((name, value) -> text.add(Notation.field(name) + ": " + value));
    return text.toString();
  }
}
