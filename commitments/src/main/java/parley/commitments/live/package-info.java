/**
 * A machine as it really runs: a copy of the state for each role, the minds' questions, and the
 * ledger.
 */
@NullMarked
package parley.commitments.live;

import org.jspecify.annotations.NullMarked;
