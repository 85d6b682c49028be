/**
 * The {@code parley} command. It turns arguments and {@code parley.toml} into calls of the Java
 * API, and outcomes into output and an exit status. It holds no rule of any language.
 */
@NullMarked
package parley.cli;

import org.jspecify.annotations.NullMarked;
