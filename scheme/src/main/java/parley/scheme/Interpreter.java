package parley.scheme;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parley.kernel.LimitException;
import parley.scheme.heap.Condition;
import parley.scheme.heap.Quota;
import parley.scheme.heap.Store;
import parley.scheme.heap.Walker;
import parley.scheme.heap.Wrong;
import parley.scheme.library.Host;
import parley.scheme.library.Library;
import parley.scheme.library.Output;
import parley.scheme.library.Realm;
import parley.scheme.library.Unhandled;
import parley.scheme.machine.Machine;
import parley.scheme.machine.Task;
import parley.scheme.text.Printer;

/**
 * One Scheme system, for one thread at a time. It shares nothing that can change with any other.
 */
public final class Interpreter {
  /** The steps after which a task pauses. */
  public static final long SLICE = 100_000;

  public final Store store = new Store();
  public final Realm realm;
  private final Machine machine;

  /**
   * Makes one.
   *
   * @param output only if this is a {@link Host} can a program reach files, time or the process
   * @param guest what the primitives of a further library work for
   */
  public Interpreter(Library library, Output output, Object guest) {
    realm = new Realm(store, library, output, guest);
    machine = new Machine(store, realm, () -> realm.standard("raise").value);
  }

  /** Makes one with the standard library. */
  public Interpreter(Output output) {
    this(Library.STANDARD, output, output);
  }

  /** A task that calls a procedure of the library. */
  public Task task(String procedure, Object... args) {
    var call = new Object[args.length + 1];
    call[0] = realm.standard(procedure).value;
    System.arraycopy(args, 0, call, 1, args.length);
    return new Task(store, call);
  }

  /**
   * Runs a task for one slice. Returns its value, or null if it has paused.
   *
   * @throws Unhandled if it ends in an error, or goes past a limit
   */
  public @Nullable Object advance(Task task, Quota quota) {
    long slice = Math.min(SLICE, quota.fuel() - task.spent);
    store.refuel(slice, quota.fuel() - task.spent - slice, quota);
    try {
      Object value = machine.run(task);
      if (!store.fits(value == null ? quota.memory() : quota.kept(), realm::roots, task)) {
        throw value == null ? quota.outOfMemory() : quota.keepsTooMuch();
      }
      task.spent += slice - store.fuel;
      if (value == null && task.spent > quota.fuel()) {
        throw quota.outOfFuel();
      }
      return value;
    } catch (LimitException e) {
      throw new Unhandled(e, machine.place());
    } catch (StackOverflowError e) {
      throw new Unhandled(tooDeep(), machine.place());
    } finally {
      store.unmeter();
    }
  }

  /**
   * Does some work in Java under a quota.
   *
   * @throws Unhandled if it ends in an error, or goes past a limit
   */
  public <T> T metered(Quota quota, Supplier<T> work) {
    store.refuel(quota.fuel(), 0, quota);
    try {
      return work.get();
    } catch (Wrong wrong) {
      store.unmeter();
      throw new Unhandled(Printer.explain(store, new Condition(store, wrong, null)), wrong.place);
    } catch (LimitException e) {
      throw new Unhandled(e, null);
    } catch (StackOverflowError e) {
      throw new Unhandled(tooDeep(), null);
    } finally {
      store.unmeter();
    }
  }

  /**
   * Evaluates a datum to its end.
   *
   * @throws Unhandled if it ends in an error, or goes past a limit
   */
  public Object evaluate(Object datum, Quota quota) {
    return finish(task("eval", datum), quota);
  }

  /**
   * Runs a task to its end.
   *
   * @throws Unhandled if it ends in an error, or goes past a limit
   */
  public Object finish(Task task, Quota quota) {
    Object value = null;
    while (value == null) {
      value = advance(task, quota);
    }
    return value;
  }

  /** Puts its whole state through a walker. */
  public void walk(Walker walker) {
    store.walk(walker);
    realm.walk(walker);
  }

  /**
   * Each kind of nesting has a limit that fits a thread's stack, but several within each other may
   * not.
   */
  private static LimitException tooDeep() {
    return new LimitException("this nests deeper than the limit of the compiler's stack");
  }
}
