package parley.scheme.compiler;

import parley.scheme.heap.Store;
import parley.scheme.heap.Thing;
import parley.scheme.heap.Walker;

/** A local variable. Only its names outlast the compiling of its form. */
public final class Local extends Thing {
  public String name = "";

  /** Its name in the source of a procedure. */
  public String spelling = "";

  /** Whether it lives in a cell: it is assigned, or may be used before it has a value. */
  boolean boxed;

  /** While its definition is yet to come, but for within its own {@code lambda}. */
  boolean pending;

  /** How many {@code lambda}s stand around it, and its register there. */
  int level;

  int register;

  public Local(Store store) {
    super(store);
  }

  @Override
  public void walk(Walker walker) {
    name = walker.part(name);
    spelling = walker.part(spelling);
  }
}
