/** What a machine means: facts, what holds, normalisation, and the actions that a role can take. */
@NullMarked
package parley.commitments.rules;

import org.jspecify.annotations.NullMarked;
