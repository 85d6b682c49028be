/**
 * Reads the text of a scene into a tree, and collects what is wrong with it. It knows what may be
 * written, and nothing of what it means. Applications have no need of this package.
 */
@NullMarked
package parley.scenes.syntax;

import org.jspecify.annotations.NullMarked;
