package parley.commitments.rules;

import org.jspecify.annotations.Nullable;

/** One thing that an action does. */
public sealed interface Effect {
  /** What {@link Add#within} is where there is no deadline. */
  long NO_DEADLINE = -1;

  /** The fact or the commitment that it acts on. */
  Shape fact();

  /** Adds a fact. A commitment may have so many milliseconds, from when it is unconditional. */
  record Add(Shape fact, long within) implements Effect {}

  /** Deletes every fact that fits. */
  record Delete(Shape fact) implements Effect {}

  /** Ends a commitment, which may pass to an heir. */
  record Close(Closure how, Shape fact, @Nullable Shape heir) implements Effect {}
}
