/**
 * The HTTP API and the console, over a journal. A request can name a protocol, a conversation, a
 * question or an agent, and never a mind or a file.
 */
@NullMarked
package parley.server;

import org.jspecify.annotations.NullMarked;
