/** The interpreter: beliefs, queries, intentions, the reasoning cycle and the internal actions. */
@NullMarked
package parley.bdi.agent;

import org.jspecify.annotations.NullMarked;
