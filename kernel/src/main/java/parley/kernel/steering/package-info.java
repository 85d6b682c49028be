/**
 * How the checker drives a behaviour: one move at a time, with every choice made from outside. A
 * language implements {@link parley.kernel.steering.Model}, and the search knows nothing else of
 * it.
 */
@NullMarked
package parley.kernel.steering;

import org.jspecify.annotations.NullMarked;
