/**
 * From data to code, a file for each phase: macros are expanded and names resolved into a tree,
 * from which instructions are generated.
 */
@NullMarked
package parley.scheme.compiler;

import org.jspecify.annotations.NullMarked;
