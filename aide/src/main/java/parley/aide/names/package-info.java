/** The nameserver, which knows where each live agent listens, and an agent's line to it. */
@NullMarked
package parley.aide.names;

import org.jspecify.annotations.NullMarked;
