package parley.dialogue;

import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value that is computed when it is first needed, and then kept.
 *
 * @param <T> its type
 */
public sealed class Lazy<T> extends Suspension permits Arrival, Promise {
  private @Nullable Supplier<? extends T> source;
  private @Nullable T value;

  /** The latest stream in which it was sent, until it is known. */
  private Link.@Nullable Source<?> stream;

  Lazy(@Nullable Supplier<? extends T> source, @Nullable T value) {
    this.source = source;
    this.value = value;
  }

  /** A value that is known already. */
  public static <T> Lazy<T> of(T value) {
    return new Lazy<>(null, Objects.requireNonNull(value));
  }

  /** The value of a pure computation, which is run again if it has thrown. */
  public static <T> Lazy<T> later(Supplier<? extends T> computation) {
    return new Lazy<>(Objects.requireNonNull(computation), null);
  }

  /**
   * The value.
   *
   * @throws KnotException if it needs itself
   */
  public final T get() {
    if (value == null) {
      force();
    }
    return Objects.requireNonNull(value);
  }

  /** A function of the value, which computes neither until it is needed. */
  public final <U> Lazy<U> map(Function<? super T, ? extends U> function) {
    return later(() -> function.apply(get()));
  }

  final boolean isKnown() {
    return value != null;
  }

  final void settle(T known) {
    value = Objects.requireNonNull(known, "a delayed value is null");
    source = null;
    stream = null;
  }

  final void sentIn(Link.Source<?> outputs) {
    if (value == null) {
      stream = outputs;
    }
  }

  @Override
  void compute() {
    settle(Objects.requireNonNull(source).get());
  }

  @Override
  final @Nullable String name() {
    return stream == null ? null : "one of " + stream.name();
  }

  /** The value, or {@code ?} if nobody has needed it yet. */
  @Override
  public final String toString() {
    return value == null ? "?" : value.toString();
  }
}
