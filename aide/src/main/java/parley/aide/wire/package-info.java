/**
 * Connections, on Netty: frames, heartbeats, TLS, and the handshake in which each end proves its
 * name. It knows nothing of what the frames say.
 */
@NullMarked
package parley.aide.wire;

import org.jspecify.annotations.NullMarked;
