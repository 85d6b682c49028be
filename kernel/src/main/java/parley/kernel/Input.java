package parley.kernel;

/**
 * A value that whoever starts a conversation supplies.
 *
 * @param name its name
 * @param type the values that it may take
 * @param doc what the protocol says of it, or the empty string
 * @param place its declaration
 */
public record Input(String name, Type type, String doc, Span place) {}
