/**
 * The aide of the paper, apart from any syntax: what a reasoner can say, the messages that wait for
 * it, its one pending question, and its two modes.
 */
@NullMarked
package parley.aide.desk;

import org.jspecify.annotations.NullMarked;
