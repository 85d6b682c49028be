/** Draws runs as sequence charts and roles as state diagrams. It makes text, and touches no I/O. */
@NullMarked
package parley.drawing;

import org.jspecify.annotations.NullMarked;
