package parley.runtime;

import org.jspecify.annotations.Nullable;
import parley.kernel.Term;

/**
 * Where a mind sends its answer to one question, from any thread and at any time. The first good
 * answer settles the question; one that is late or repeated settles nothing.
 */
public interface Reply {
  /**
   * Answers with a term, with plain Java data as {@link Term#of} takes it, or with {@link
   * Mind#fail}. An answer outside the declaration counts as {@link #broke}.
   *
   * @return whether the answer lies within the declaration
   */
  boolean answer(@Nullable Object value);

  /** Says that the mind could not answer. That is not <i>fail</i>: the question is asked again. */
  void broke(@Nullable String reason);

  /**
   * Sets what to do, on a runtime thread, once this asking is over: the question is settled,
   * withdrawn or about to be asked again. Call it only inside {@link Mind#ask}.
   */
  void onClose(Runnable action);
}
