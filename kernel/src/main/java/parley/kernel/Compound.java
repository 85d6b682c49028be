package parley.kernel;

import org.jspecify.annotations.Nullable;

/** A name with arguments, such as {@code deadline(1500)}. */
public final class Compound extends Term {
  private final Symbol name;
  private final ListTerm args;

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
    return 31 * name.hashCode() + args.hashCode();
  }

  @Override
  public String toString() {
    return name + "(" + Notation.commas(args.asList()) + ")";
  }
}
