package parley.kernel;

import org.jspecify.annotations.Nullable;

/** A name with arguments, such as {@code deadline(1500)}. */
public final class Compound extends Term {
  private final Symbol name;
  private final ListTerm args;

  /** Facts are looked up again and again. It is 0 until it is first needed. */
  private int hash;

  /** Makes the compound of a name and its arguments. */
  public Compound(Symbol name, ListTerm args) {
    this.name = name;
    this.args = args;
  }

  /** What stands before the brackets. */
  public Symbol name() {
    return name;
  }

  /** What stands between them. */
  public ListTerm args() {
    return args;
  }

  @Override
  public int weight() {
    return args.weight();
  }

  @Override
  public int depth() {
    return args.depth();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Compound that && name.equals(that.name) && args.equals(that.args);
  }

  @Override
  public int hashCode() {
    int known = hash;
    if (known == 0) {
      known = 31 * name.hashCode() + args.hashCode();
      hash = known;
    }
    return known;
  }

  @Override
  public String toString() {
    return name + "(" + Notation.commas(args.asList()) + ")";
  }
}
