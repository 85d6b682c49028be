/**
 * Proves that a protocol cannot hang, or shows a run in which it does. Start with {@link
 * parley.checker.Checker}. It reads files and uses every core, and starts no process.
 */
@NullMarked
package parley.checker;

import org.jspecify.annotations.NullMarked;
