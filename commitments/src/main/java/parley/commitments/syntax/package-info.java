/** Reads a {@code .cm} file into its rules, and says what is wrong with it. */
@NullMarked
package parley.commitments.syntax;

import org.jspecify.annotations.NullMarked;
