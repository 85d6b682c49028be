/**
 * Parley on the network. A {@link parley.aide.Network} joins residents and scenes to it, and an
 * {@link parley.aide.Aide} joins a program that knows nothing of it.
 */
@NullMarked
package parley.aide;

import org.jspecify.annotations.NullMarked;
