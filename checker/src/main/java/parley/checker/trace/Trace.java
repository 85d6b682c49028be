package parley.checker.trace;

import java.util.List;
import java.util.Map;
import parley.kernel.Term;

/**
 * The choices that force one run of a protocol.
 *
 * @param inputs what it starts with
 * @param steps its moves
 * @param loop for a run that goes on for ever, the index of the step from which it repeats;
 *     otherwise {@link #ENDS}
 */
public record Trace(Map<String, Term> inputs, List<Step> steps, int loop) {
  /** What {@link #loop} is for a run that ends. */
  public static final int ENDS = -1;
}
