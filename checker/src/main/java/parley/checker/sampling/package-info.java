/** Plays seeded runs where there are too many to explore, and shrinks one that meets a fault. */
@NullMarked
package parley.checker.sampling;

import org.jspecify.annotations.NullMarked;
