package parley.aide.syntax;

import parley.aide.types.Lattice;
import parley.aide.types.MessageType;
import parley.kernel.KindException;
import parley.kernel.Notation;
import parley.kernel.Text;

/** The paper's standard syntax: a type is its bit vector, and each message ends with a NUL. */
final class Standard extends Worded {
  @Override
  protected char terminator() {
    return 0;
  }

  @Override
  MessageType type(String word, Lattice types) {
    try {
      return types.classify(Long.parseUnsignedLong(word));
    } catch (NumberFormatException e) {
      throw new KindException(
          "a type is a number, such as 7 for Next or 9 for Question, not "
              + new Text(Notation.clip(word, 60)));
    }
  }

  @Override
  String word(MessageType type, boolean fetched) {
    return Long.toUnsignedString(type.code());
  }

  @Override
  boolean forbids(int character) {
    return character == 0;
  }
}
