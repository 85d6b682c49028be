/**
 * The languages of reasoners. A {@link parley.aide.syntax.Dialect} is for a program that speaks to
 * its aide, and an {@link parley.aide.syntax.Engine} for one that its aide drives.
 */
@NullMarked
package parley.aide.syntax;

import org.jspecify.annotations.NullMarked;
