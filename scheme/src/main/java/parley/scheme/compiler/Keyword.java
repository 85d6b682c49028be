package parley.scheme.compiler;

/** What a name of syntax means. */
public sealed interface Keyword permits Macro, Special {}
