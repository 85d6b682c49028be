/**
 * Scenes: protocols that fix who says what, and when. {@link parley.scenes.Scene} compiles one, and
 * the other classes here are the phases of that. Nothing here touches I/O, a clock or a thread.
 */
@NullMarked
package parley.scenes;

import org.jspecify.annotations.NullMarked;
