/** The lattice of message types: those of the paper, and those that users declare. */
@NullMarked
package parley.aide.types;

import org.jspecify.annotations.NullMarked;
