/** The reader and the printer. */
@NullMarked
package parley.scheme.text;

import org.jspecify.annotations.NullMarked;
