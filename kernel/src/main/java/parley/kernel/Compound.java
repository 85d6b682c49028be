package parley.kernel;

/** A name with arguments, such as {@code deadline(1500)}. */
public record Compound(Symbol name, ListTerm args) implements Term {
  @Override
  public int weight() {
    return args.weight();
  }

  @Override
  public int depth() {
    return args.depth();
  }

  @Override
  public String toString() {
    return name + "(" + Notation.commas(args) + ")";
  }
}
