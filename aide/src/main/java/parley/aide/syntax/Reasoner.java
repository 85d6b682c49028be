package parley.aide.syntax;

import java.io.InputStream;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A reasoner, as a syntax sees it.
 *
 * @param output what it writes
 * @param input what it reads
 * @param chatter takes each line that it prints for people rather than for its aide
 * @param developers the agents whom its owner lets give any command, or call any goal
 */
public record Reasoner(
    InputStream output, Feed input, Consumer<String> chatter, Set<String> developers) {}
