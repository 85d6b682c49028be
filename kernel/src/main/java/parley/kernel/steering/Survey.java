package parley.kernel.steering;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.kernel.Diagnostic;

/**
 * What the rules of a protocol show by themselves, with no run explored.
 *
 * @param figures counts by name, such as {@code states}
 * @param monotonic whether no action deletes anything while another role can act
 * @param faults those that no one run shows
 * @param warnings what looks wrong
 * @param notes lines for a reader
 * @param gap why it is not complete, or null
 */
public record Survey(
    Map<String, Long> figures,
    boolean monotonic,
    List<Diagnostic> faults,
    List<Diagnostic> warnings,
    List<String> notes,
    @Nullable Diagnostic gap) {}
