package parley.dialogue;

import org.jspecify.annotations.Nullable;

/** Drops a step that needs what has not arrived. An error, so that the step does not catch it. */
final class NotYet extends Error {
  final Line line;

  /** What is needed, if that is not the partner's next message. */
  final @Nullable Promise promise;

  NotYet(Line line, @Nullable Promise promise) {
    super(null, null, false, false);
    this.line = line;
    this.promise = promise;
  }
}
