/**
 * One run, written down: the choices that force it, its file, and its story for a reader. A trace
 * is always played on a whole conversation from its start, with real values and no reduction.
 */
@NullMarked
package parley.checker.trace;

import org.jspecify.annotations.NullMarked;
