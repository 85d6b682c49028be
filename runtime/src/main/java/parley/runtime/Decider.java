package parley.runtime;

import org.jspecify.annotations.Nullable;
import parley.kernel.Term;

/** Java code that makes a decision and returns it. It may be called for many questions at once. */
@FunctionalInterface
public interface Decider {
  /**
   * Returns a term, plain Java data as {@link Term#of} takes it, or {@link Mind#fail}.
   *
   * @throws Exception if it broke, in which case it is asked again
   */
  @Nullable Object decide(Question question) throws Exception;
}
