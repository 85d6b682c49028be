/**
 * STROBE agents. Each partner has an environment and an interpreter of its own, which is a world of
 * one Scheme store, and each message is a transaction in that world.
 */
@NullMarked
package parley.strobe;

import org.jspecify.annotations.NullMarked;
