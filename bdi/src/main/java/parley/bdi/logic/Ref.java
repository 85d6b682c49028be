package parley.bdi.logic;

import org.jspecify.annotations.Nullable;

/** A variable of a running plan or query. */
public final class Ref extends Value {
  final String name;
  @Nullable Value binding;

  /** Makes one that is free. Its name is only for printing. */
  public Ref(String name) {
    this.name = name;
  }

  @Override
  public Value now() {
    Value value = this;
    while (value instanceof Ref it && it.binding != null) {
      value = it.binding;
    }
    return value;
  }

  @Override
  public boolean isSettled() {
    return false;
  }
}
