/**
 * The standard procedures: primitives in Java, and the rest in Scheme, beside this package as
 * resources.
 */
@NullMarked
package parley.scheme.library;

import org.jspecify.annotations.NullMarked;
