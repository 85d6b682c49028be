/**
 * What a scene means: its instructions, and the {@link parley.scenes.machine.Stage} that holds the
 * state of one conversation and steps through them. Only the compiler has need of this package.
 */
@NullMarked
package parley.scenes.machine;

import org.jspecify.annotations.NullMarked;
