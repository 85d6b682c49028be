package parley.scheme.machine;

import org.jspecify.annotations.Nullable;
import parley.scheme.heap.Store;
import parley.scheme.heap.Thing;
import parley.scheme.heap.Walker;

/** A computation that is not running: the call that it will make next, and what waits for that. */
public final class Task extends Thing {
  /** The procedure, and then its arguments. */
  Object[] call;

  public @Nullable Frame continuation;
  public Dynamic dynamic = Dynamic.FIRST;

  /** The latest call from the program's own code into a library's. */
  @Nullable Code caller;

  int callerAddress;

  /** The fuel that it has used. */
  public long spent;

  public Task(Store store, Object... call) {
    super(store);
    this.call = call;
  }

  @Override
  public void walk(Walker walker) {
    call = walker.part(call);
    continuation = walker.part(continuation);
    dynamic = walker.part(dynamic);
    caller = walker.part(caller);
    callerAddress = walker.number(callerAddress);
    spent = walker.part(spent);
  }
}
