/**
 * The exact binary form of terms, for wires and stores. A packet holds any run of numbers, words
 * and terms, and spells each name once.
 */
@NullMarked
package parley.kernel.binary;

import org.jspecify.annotations.NullMarked;
