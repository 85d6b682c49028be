/**
 * Cells, and the threads and timers that run them. A cell is owned by one thread at a time, and
 * costs no thread while it rests. Nothing here knows what a cell does.
 */
@NullMarked
package parley.runtime.cell;

import org.jspecify.annotations.NullMarked;
