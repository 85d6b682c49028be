package parley.scheme.heap;

import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Span;

/** An error of the program, which it may handle. */
public final class Wrong extends RuntimeException {
  /** What an error is about. */
  public enum Topic {
    OTHER,
    FILE,
    READ,
    /** A datum that more text could complete. */
    UNFINISHED
  }

  public final Topic topic;
  public final transient List<Object> irritants;
  public final transient @Nullable Span place;

  public Wrong(Topic topic, @Nullable Span place, String message, Object... irritants) {
    super(message, null, false, false);
    this.topic = topic;
    this.place = place;
    this.irritants = List.of(irritants);
  }

  public Wrong(String message, Object... irritants) {
    this(Topic.OTHER, null, message, irritants);
  }
}
