/**
 * Terms as text: Parley's own notation, the flat fields of rule engines, and the patterns of
 * queries. It is all pure.
 */
@NullMarked
package parley.aide.notation;

import org.jspecify.annotations.NullMarked;
