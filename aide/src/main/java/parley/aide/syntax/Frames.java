package parley.aide.syntax;

import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import parley.aide.relay.Letter;
import parley.kernel.KindException;
import parley.kernel.Notation;
import parley.runtime.process.Lines;

/** Cuts what a reasoner writes into messages, each of which ends with one byte. */
final class Frames {
  private final Lines lines;
  private final byte terminator;
  private boolean first = true;

  /** The start of the present message, if it is too long to be kept. */
  private @Nullable String tooLong;

  Frames(InputStream in, char terminator, int limit) {
    this.terminator = (byte) terminator;
    this.lines = new Lines(in, limit, this.terminator);
  }

  /** Moves to the next message. False at the end. */
  boolean advance() {
    if (!lines.advance()) {
      return false;
    }
    tooLong = lines.end() == Lines.End.LIMIT ? start() : null;
    while (lines.end() == Lines.End.LIMIT && lines.advance()) {}
    return true;
  }

  /** As much of the message as was kept, whatever is wrong with it. */
  String lenient() {
    return tooLong != null ? tooLong : lines.text(Integer.MAX_VALUE);
  }

  /** The start of the message, whatever is wrong with it. */
  String start() {
    return tooLong != null ? tooLong : lines.text(200);
  }

  /**
   * The message.
   *
   * @throws KindException if it is too long, is no text, or was cut short
   */
  String text() {
    if (tooLong != null) {
      throw new KindException(
          "a message is larger than the limit of " + (Letter.SIZE >> 20) + " MB");
    } else if (lines.end() == Lines.End.STREAM && terminator == 0 && !start().isBlank()) {
      throw new KindException(
          "its output ends with no NUL after "
              + Notation.quote(start())
              + "; for a message on each line, use --syntax lines");
    }
    String text = lenient();
    if (text.indexOf('\uFFFD') >= 0
        && !ByteBuffer.wrap(lines.bytes(), lines.start(), lines.length())
            .equals(StandardCharsets.UTF_8.encode(text))) {
      throw new KindException("a message is not UTF-8 text");
    }
    int from = first && text.startsWith("\uFEFF") ? 1 : 0;
    first = false;
    return text.substring(
        from, text.length() - (terminator == '\n' && text.endsWith("\r") ? 1 : 0));
  }
}
