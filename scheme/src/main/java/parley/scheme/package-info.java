/**
 * R7RS-small Scheme, whose every step and byte is metered. {@link parley.scheme.Interpreter} is the
 * way in.
 */
@NullMarked
package parley.scheme;

import org.jspecify.annotations.NullMarked;
