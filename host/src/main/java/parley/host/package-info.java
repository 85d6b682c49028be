/**
 * What the runtime and the checker both need of the machine that they run on: users' files, the
 * library of protocols, the heap and chance. It starts no thread.
 */
@NullMarked
package parley.host;

import org.jspecify.annotations.NullMarked;
