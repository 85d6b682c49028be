/**
 * The register machine. Its stack is an array, which moves to the heap as a list of frames whenever
 * a continuation is taken, it is full, or the machine pauses.
 */
@NullMarked
package parley.scheme.machine;

import org.jspecify.annotations.NullMarked;
