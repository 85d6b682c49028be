/** The paper's mapping from a commitment machine to the plans of each role. */
@NullMarked
package parley.bdi.plans;

import org.jspecify.annotations.NullMarked;
