/**
 * The numeric tower, without complex numbers. Work on large numbers is metered before it is done.
 */
@NullMarked
package parley.scheme.number;

import org.jspecify.annotations.NullMarked;
