package parley.checker.search;

import java.util.BitSet;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import parley.checker.trace.Story;
import parley.kernel.Diagnostic;

/**
 * What a search has found.
 *
 * @param states how many states it has stored
 * @param faults by kind, a run that shows the fault
 * @param gap why it has not covered every run, or null if it has
 * @param spent whether it has used up its states, time or memory, or was stopped
 * @param looping whether some run can go on for ever, though it need not
 * @param loop such a run, if a real one was found
 * @param reached the operations that some run has started
 * @param strategy how it went about it in the end
 */
public record Findings(
    long states,
    SequencedMap<String, Story> faults,
    @Nullable Diagnostic gap,
    boolean spent,
    boolean looping,
    @Nullable Story loop,
    BitSet reached,
    Strategy strategy) {}
