/**
 * Who may be whom on a network: the owner's key, the credentials that it issues, and the
 * certificates for TLS. It touches the owner's files, and no socket.
 */
@NullMarked
package parley.aide.trust;

import org.jspecify.annotations.NullMarked;
