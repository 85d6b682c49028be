/**
 * Child processes: starting one, draining its pipes, and making sure that neither it nor anything
 * that it starts outlives Parley. Nothing here knows what a child says.
 */
@NullMarked
package parley.runtime.process;

import org.jspecify.annotations.NullMarked;
