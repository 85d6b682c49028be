package parley.strobe;

import parley.kernel.Term;

/** What has come of a decision. */
public sealed interface Verdict {
  record Value(Term term) implements Verdict {}

  /** The answer is <i>fail</i>. */
  record Fail(String reason) implements Verdict {}

  /** There is no answer, as the procedure has ended in an error. */
  record Broke(String reason) implements Verdict {}
}
