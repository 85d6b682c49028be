package parley.journal;

import org.jspecify.annotations.Nullable;
import parley.runtime.Outcome;

/**
 * A conversation or a resident, as of its latest commit.
 *
 * @param id its name; that of a resident starts with {@code @}
 * @param protocol the name under which its protocol is hosted; for a resident, its kind
 * @param phase how it stands
 * @param events how many entries its record has
 * @param messages how many it has delivered
 * @param started when it began, in milliseconds since 1970
 * @param updated when it last changed
 * @param outcome how it has ended or, with the status {@code error}, why it is parked; else null
 */
public record Standing(
    String id,
    String protocol,
    Phase phase,
    long events,
    long messages,
    long started,
    long updated,
    @Nullable Outcome outcome) {}
