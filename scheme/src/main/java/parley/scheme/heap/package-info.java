/**
 * Scheme's data, and the store that meters it and keeps worlds apart. A symbol is an interned
 * {@code String}; a number is a {@code Long}, {@code BigInteger}, {@code Ratio} or {@code Double};
 * whatever has parts is a {@code Thing}.
 */
@NullMarked
package parley.scheme.heap;

import org.jspecify.annotations.NullMarked;
