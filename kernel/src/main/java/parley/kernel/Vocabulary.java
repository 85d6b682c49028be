package parley.kernel;

import java.util.Map;

/**
 * The names that a protocol knows, which a string from outside may stand for.
 *
 * @param cast the agents
 * @param symbols by spelling, the symbols that the protocol writes and does not also write as text
 */
public record Vocabulary(Cast cast, Map<String, Symbol> symbols) {}
