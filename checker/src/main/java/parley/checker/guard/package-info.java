/**
 * Holds an agent that Parley does not run to the rules of its role. It follows every way in which
 * the role's own clauses could have led to the messages so far, with its decisions left unknown.
 */
@NullMarked
package parley.checker.guard;

import org.jspecify.annotations.NullMarked;
