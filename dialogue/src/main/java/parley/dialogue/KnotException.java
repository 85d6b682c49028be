package parley.dialogue;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Limits;

/** A value needs itself, and so can never be computed. The message names the streams on the way. */
public final class KnotException extends IllegalStateException {
  private final ArrayDeque<String> streams = new ArrayDeque<>();

  KnotException(@Nullable String needed) {
    add(needed);
  }

  private void add(@Nullable String waiting) {
    if (waiting != null) {
      streams.push(waiting);
    }
  }

  KnotException neededBy(@Nullable String waiting) {
    add(waiting);
    return this;
  }

  /** The streams and steps, from the one that was asked for. Each waits for the next. */
  public List<String> streams() {
    return List.copyOf(streams);
  }

  @Override
  public String getMessage() {
    List<String> all = streams();
    if (all.isEmpty()) {
      return "a knot can never give a value: a delayed value needs itself";
    }
    int shown = Math.min(all.size() - 1, Limits.REPORTED);
    var chain = new ArrayList<>(all.subList(0, shown));
    if (shown < all.size() - 1) {
      chain.add(Limits.show(all.size() - 1 - shown) + " more");
    }
    chain.add(all.getLast());
    return "a knot can never give a value, as each of these waits for the next: "
        + String.join(" -> ", chain);
  }
}
