package parley.scheme.machine;

import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parley.kernel.LimitException;
import parley.kernel.Span;
import parley.scheme.heap.Condition;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Pair;
import parley.scheme.heap.Store;
import parley.scheme.heap.Wrong;

/**
 * Runs tasks: it makes the calls and returns that the {@link Loop} leaves to it. Between two runs
 * it holds nothing of them.
 */
public final class Machine {
  private final Store store;
  private final Args args;
  private final Supplier<Object> raise;
  private final Stack stack = new Stack();

  /**
   * Takes what its primitives work for, and the procedure that it calls with the object of an
   * error.
   */
  public Machine(Store store, Object owner, Supplier<Object> raise) {
    this.store = store;
    this.args = new Args(store, owner);
    this.raise = raise;
  }

  /**
   * Runs a task until the store's fuel is gone. Returns its value, or null if it has paused.
   *
   * @throws LimitException if it goes past a limit
   */
  public @Nullable Object run(Task task) {
    args.task = task;
    args.code = null;
    try {
      while (true) {
        try {
          stack.frame = 0;
          stack.load(task.call);
          return execute(task);
        } catch (Wrong wrong) {
          // No handler can return to an error, so the stack is of no more use.
          task.call = new Object[] {raise.get(), new Condition(store, wrong, args.place())};
        }
      }
    } finally {
      stack.clear();
    }
  }

  /** Where the latest task was. */
  public @Nullable Span place() {
    return args.place();
  }

  private @Nullable Object execute(Task task) {
    Object value = null;
    while (true) {
      if (value != null) {
        if (!resume(task, value)) {
          task.call = new Object[0];
          return value;
        }
        value = Loop.run(stack, store, args);
      } else if (store.fuel < 0) {
        stack.spill(store, task);
        task.call = Arrays.copyOf(stack.registers, stack.count + 1);
        return null;
      } else if (stack.registers[stack.frame] instanceof Closure closure) {
        enter(task, closure);
        value = Loop.run(stack, store, args);
      } else {
        value = callNative(task);
      }
    }
  }

  private void enter(Task task, Closure closure) {
    Code code = closure.code;
    if (!closure.takes(stack.count)) {
      throw closure.misfit(stack.count);
    }
    if (stack.frame + code.registers > Stack.DEEP) {
      stack.spill(store, task);
    }
    stack.reach(stack.frame + code.registers);
    if (code.hasRest) {
      Object rest = Constant.NIL;
      for (int i = stack.count; i > code.required; i--) {
        rest = new Pair(store, stack.registers[stack.frame + i], rest);
      }
      stack.registers[stack.frame + code.required + 1] = rest;
    }
    if (code.isLibrary && args.code != null && !args.code.isLibrary) {
      task.caller = args.code;
      task.callerAddress = args.address;
    }
    store.fuel -= code.cost;
    stack.address = 0;
  }

  /** Null if it has made another call in its place. */
  private @Nullable Object callNative(Task task) {
    Object callee = stack.registers[stack.frame];
    if (!(callee instanceof Procedure.Native procedure)) {
      throw new Wrong("this is no procedure:", callee);
    }
    if (!procedure.takes(stack.count)) {
      throw procedure.misfit(stack.count);
    }
    if (callee instanceof Primitive it && it.controls) {
      stack.spill(store, task);
    }
    Object value = procedure.call(args.of(stack.registers, stack.frame, stack.count));
    if (!(value instanceof Args)) {
      return value;
    }
    stack.load(task.call);
    return null;
  }

  /** Gives a value to the frame that waits for it, and says whether there is one. */
  private boolean resume(Task task, Object value) {
    if (stack.frame > 0) {
      stack.registers[stack.frame] = value;
      stack.address = (int) stack.links[stack.frame];
      stack.frame = stack.caller(stack.frame);
    } else if (task.continuation instanceof Frame waiting) {
      Code code = ((Closure) waiting.registers[0]).code;
      stack.reach(code.registers);
      stack.load(waiting.registers);
      stack.registers[waiting.registers.length] = value;
      stack.address = waiting.address;
      store.fuel -= code.cost;
      task.dynamic = waiting.dynamic;
      task.continuation = waiting.next;
    } else {
      return false;
    }
    return true;
  }
}
