package parley.dialogue;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A partner of an {@link IDialogue}. To need the end of its outputs is to run the steps. */
@SuppressWarnings("ReferenceEquality")
final class Outlet<I, O, S> extends Seat<I, O, S> implements Link.Source<O> {
  /** The outputs of a turn that are copied at once, if they are known. A list may be a circle. */
  private static final int COPIED = 16;

  private final Demand<I, O, S> demand;

  /** Where the next output goes, or null once there is no more. */
  private @Nullable LazyList<O> end = new LazyList<>(this);

  private @Nullable LazyList<O> start = end;

  Outlet(Demand<I, O, S> demand, String partner, LazyList<I> inputs) {
    super(partner, Objects.requireNonNull(inputs));
    this.demand = demand;
  }

  static IllegalStateException taken(String name) {
    return new IllegalStateException(
        name
            + " can be taken only once, so that what has been read can be freed; to read twice,"
            + " keep the list in a variable");
  }

  LazyList<O> handOver() {
    LazyList<O> outputs = start;
    if (outputs == null) {
      throw taken(name());
    }
    start = null;
    return outputs;
  }

  boolean isClosed() {
    return end == null;
  }

  @Override
  void keep(LazyList<I> unused) {
    inputs = unused;
  }

  @Override
  void send(LazyList<O> outputs) {
    LazyList<O> rest = outputs;
    for (int i = 0; !rest.isKnownEmpty(); i++) {
      LazyList<O> cell = Objects.requireNonNull(end);
      end = new LazyList<>(this);
      if (rest.pending != null || i == COPIED) {
        cell.pending = new LazyList<>(new Batch(rest, end));
        return;
      }
      cell.fill(labelled(rest), end);
      rest = Objects.requireNonNull(rest.tail);
    }
  }

  private @Nullable Object labelled(LazyList<O> cell) {
    if (cell.head instanceof Lazy<?> lazy) {
      lazy.sentIn(this);
    }
    return cell.head;
  }

  /** The outputs of one turn that are still to be computed, and then those of later turns. */
  private final class Batch implements Link.Source<O> {
    private final LazyList<O> outputs;
    private final LazyList<O> later;

    Batch(LazyList<O> outputs, LazyList<O> later) {
      this.outputs = outputs;
      this.later = later;
    }

    @Override
    public LazyList<O> unfold() {
      return outputs.isEmpty()
          ? later
          : new LazyList<>(
              labelled(outputs),
              outputs.tail().isKnownEmpty()
                  ? later
                  : new LazyList<>(new Batch(outputs.tail(), later)));
    }

    @Override
    public String name() {
      return Outlet.this.name();
    }
  }

  @Override
  void close() {
    if (end != null) {
      end.fill(null, null);
      end = null;
    }
  }

  @Override
  public LazyList<O> unfold() {
    LazyList<O> cell = Objects.requireNonNull(end);
    while (cell == end) {
      demand.step();
    }
    return cell;
  }

  @Override
  public String name() {
    return "the outputs of " + demand.name + " to " + partner;
  }
}
