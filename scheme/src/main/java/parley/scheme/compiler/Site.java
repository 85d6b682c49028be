package parley.scheme.compiler;

import org.jspecify.annotations.Nullable;
import parley.kernel.Span;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Store;
import parley.scheme.heap.Thing;
import parley.scheme.heap.Walker;

/**
 * An expression that a replaced interpreter is to evaluate, with its scope. The compiler makes one
 * for each subexpression, and each evaluation makes a copy that has the cells of the variables
 * around it.
 */
public final class Site extends Thing {
  public Object expression = false;
  public Object interpreter = false;
  public @Nullable Environment scope;
  public @Nullable Span place;

  /** The locals whose cells its code will pass. */
  Object[] locals = {};

  /** A list of pairs of a local and its cell. */
  Object cells = Constant.NIL;

  /** The site that was in force where this one was reached, or the empty list. */
  public Object outer = Constant.NIL;

  public Site(Store store) {
    super(store);
  }

  /** Its copy for one evaluation. */
  public Site reached(Store store, Object[] itsCells, Object inForce) {
    var copy = new Site(store);
    copy.interpreter = interpreter;
    copy.scope = scope;
    copy.place = place;
    copy.cells = cells;
    copy.outer = inForce;
    for (int i = 0; i < locals.length; i++) {
      copy.cells = new Pair(store, new Pair(store, locals[i], itsCells[i]), copy.cells);
    }
    return copy;
  }

  @Override
  public void walk(Walker walker) {
    expression = walker.part(expression);
    interpreter = walker.part(interpreter);
    scope = walker.part(scope);
    place = walker.part(place);
    locals = walker.part(locals);
    cells = walker.part(cells);
    outer = walker.part(outer);
  }
}
