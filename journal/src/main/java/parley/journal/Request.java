package parley.journal;

import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import parley.runtime.Edition;

/** Something that is asked of a cell. It is answered once what it has led to is committed. */
abstract class Request<T> {
  final CompletableFuture<T> future = new CompletableFuture<>();

  /**
   * Does it, on the cell's thread, and gives what makes the answer from the commit's standing.
   *
   * @throws RuntimeException to refuse it, before anything is recorded
   */
  abstract Function<Standing, T> perform(Life life);

  /** What starts the cell if there is none of its id, or null. */
  @Nullable Birth birth() {
    return null;
  }

  /** The answer if it has started the cell. */
  T born(Standing standing) {
    throw new IllegalStateException("this request starts nothing");
  }

  /** Whether a cell that is parked as a whole is rebuilt for it. */
  boolean revives() {
    return false;
  }

  /** How a new cell begins. A conversation has its edition ready. */
  record Birth(
      Row.Kind kind,
      String protocol,
      Editions.Pinned pinned,
      @Nullable Edition edition,
      Event.Start start) {}

  static <T> Request<T> of(Function<Life, Function<Standing, T>> action) {
    return new Request<>() {
      @Override
      Function<Standing, T> perform(Life life) {
        return action.apply(life);
      }
    };
  }
}
