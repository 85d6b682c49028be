/**
 * What every model shares: terms, messages, behaviours, decisions, diagnostics and limits. Nothing
 * here touches I/O, a clock or a thread.
 */
@NullMarked
package parley.kernel;

import org.jspecify.annotations.NullMarked;
