/**
 * Commitment machines, which fix who owes what and leave the order free. {@link
 * parley.commitments.Machine} compiles one. Nothing here touches I/O, a clock or a thread.
 */
@NullMarked
package parley.commitments;

import org.jspecify.annotations.NullMarked;
