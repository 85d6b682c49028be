/**
 * The paper's relay: an agent's links to other agents. Letters between two agents arrive once and
 * in order, or come back to their sender. Everything here runs on one event loop and never blocks
 * it, so sending never holds up receiving.
 */
@NullMarked
package parley.aide.relay;

import org.jspecify.annotations.NullMarked;
