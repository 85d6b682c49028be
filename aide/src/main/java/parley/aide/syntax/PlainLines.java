package parley.aide.syntax;

import parley.aide.types.Lattice;
import parley.aide.types.MessageType;
import parley.kernel.Notation;

/** The standard syntax for people and shell scripts: a type has a name, and a message is a line. */
final class PlainLines extends Worded {
  @Override
  protected char terminator() {
    return '\n';
  }

  @Override
  MessageType type(String word, Lattice types) {
    return Verbs.type(word, types);
  }

  @Override
  String word(MessageType type, boolean fetched) {
    boolean askedOnlyThisTime =
        fetched && type.isAsked() && (type.isA(MessageType.TELL) || type.isA(MessageType.ANSWER));
    return askedOnlyThisTime ? "ask:" + type : type.name();
  }

  @Override
  boolean forbids(int character) {
    return character != '\t' && Notation.steers(character);
  }
}
