/**
 * Conversations and resident agents that survive crashes. A {@link parley.journal.Journal} records
 * what comes from outside, and lets no effect out before its cause is committed; an {@link
 * parley.journal.Archive} reads what it has written.
 */
@NullMarked
package parley.journal;

import org.jspecify.annotations.NullMarked;
