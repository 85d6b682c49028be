/** A machine as the checker sees it: its own graph of states, and the runs of its roles' copies. */
@NullMarked
package parley.commitments.explored;

import org.jspecify.annotations.NullMarked;
