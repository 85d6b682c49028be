package parley.scheme.machine;

import parley.scheme.heap.Store;
import parley.scheme.heap.Thing;
import parley.scheme.heap.Walker;

/** Code, with the values of the variables around it that it uses. */
public final class Closure extends Thing implements Procedure {
  public Code code;
  public Object[] values;

  public Closure(Store store, Code code, Object[] values) {
    super(store);
    this.code = code;
    this.values = values;
    store.took(20L * values.length);
  }

  public Closure(Store store) {
    this(store, new Code(store), new Object[0]);
  }

  @Override
  public String name() {
    return code.name;
  }

  @Override
  public int least() {
    return code.required;
  }

  @Override
  public int most() {
    return code.hasRest ? Integer.MAX_VALUE : code.required;
  }

  @Override
  public void walk(Walker walker) {
    code = walker.part(code);
    values = walker.part(values);
  }

  @Override
  public String toString() {
    return show();
  }
}
