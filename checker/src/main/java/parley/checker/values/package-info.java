/**
 * Reasons about unknown values: which outcomes of tests can hold together, and which real values
 * bring them about. Where it cannot tell, it takes an outcome to be possible.
 */
@NullMarked
package parley.checker.values;

import org.jspecify.annotations.NullMarked;
