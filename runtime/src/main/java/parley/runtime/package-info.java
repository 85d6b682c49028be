/**
 * The Java API, which starts at {@link parley.runtime.Parley}: load a scene, bind minds, start
 * conversations, watch their messages and await their results. This is where behaviours meet
 * threads, clocks, files and processes.
 */
@NullMarked
package parley.runtime;

import org.jspecify.annotations.NullMarked;
