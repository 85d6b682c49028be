package parley.bdi.agent;

import java.util.Queue;
import org.jspecify.annotations.Nullable;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;
import parley.bdi.syntax.Plan;
import parley.kernel.Span;

/** One plan that is being carried out. */
final class Frame {
  /**
   * A loop that is under way: the bindings before it, and for a {@code for} those of each round to
   * come.
   */
  @SuppressWarnings("ArrayRecordComponent") // Loops are never compared.
  record Loop(@Nullable Value[] before, Queue<@Nullable Value[]> rounds, @Nullable Loop outer) {}

  final Plan plan;

  /** Its event, which shares no variable with the frame below. */
  final Struct event;

  /** The goal as the frame below has it, if it has variables for this one to bind. */
  final @Nullable Struct posted;

  final @Nullable Frame below;
  final int depth;
  final boolean atomic;
  @Nullable Value[] slots;
  int next;
  @Nullable Loop loop;

  Frame(
      Plan plan,
      Struct event,
      @Nullable Struct posted,
      @Nullable Value[] slots,
      @Nullable Frame below,
      boolean atomic) {
    this.plan = plan;
    this.event = event;
    this.posted = posted;
    this.slots = slots;
    this.below = below;
    this.depth = below == null ? 1 : below.depth + 1;
    this.atomic = atomic || plan.isAtomic();
  }

  /** The step that it is at, or has last begun. */
  Span place() {
    return next == 0 ? plan.place() : plan.steps().get(next - 1).place();
  }
}
