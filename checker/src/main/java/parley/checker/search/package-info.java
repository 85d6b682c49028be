/**
 * The exhaustive search, for any {@link parley.kernel.steering.Model}. A state is a short vector of
 * numbers, each agent's moves are worked out once, and states are visited breadth first on all
 * cores.
 */
@NullMarked
package parley.checker.search;

import org.jspecify.annotations.NullMarked;
