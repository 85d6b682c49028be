package parley.runtime.process;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Cuts a stream into lines of bytes, and never holds more of one than a limit. */
public final class Lines {
  /** How a line ended. */
  public enum End {
    NEWLINE,
    /** The limit was reached, and the rest will come as the next line. */
    LIMIT,
    /** The stream ended with no line feed. */
    STREAM
  }

  private static final int USUAL = 1 << 16;

  private final InputStream in;
  private final int limit;
  private final byte terminator;
  private byte[] buffer;
  private int start;
  private int end;
  private int next;
  private int filled;
  private End how = End.NEWLINE;

  public Lines(InputStream in, int limit) {
    this(in, limit, (byte) '\n');
  }

  /** Cuts at another byte than a line feed. */
  public Lines(InputStream in, int limit, byte terminator) {
    this.terminator = terminator;
    this.in = in;
    this.limit = limit;
    this.buffer = new byte[Math.min(USUAL, limit)];
  }

  /** Moves to the next line. False at the end of the stream, or once it is closed. */
  public boolean advance() {
    start = next;
    for (int at = start; ; at++) {
      if (at == filled) {
        if (filled - start >= limit) {
          return found(at, at, End.LIMIT);
        }
        at -= start;
        if (!refill()) {
          return filled > 0 && found(filled, filled, End.STREAM);
        }
      }
      if (buffer[at] == terminator) {
        return found(at, at + 1, End.NEWLINE);
      }
    }
  }

  private boolean found(int lineEnd, int following, End ending) {
    end = lineEnd;
    next = following;
    how = ending;
    return true;
  }

  private boolean refill() {
    filled -= start;
    if (start > 0) {
      System.arraycopy(buffer, start, buffer, 0, filled);
    }
    start = 0;
    next = 0;
    if (filled == buffer.length) {
      buffer = Arrays.copyOf(buffer, (int) Math.min(2L * filled, limit));
    } else if (filled == 0 && buffer.length > USUAL) {
      buffer = new byte[USUAL];
    }
    try {
      int count = in.read(buffer, filled, buffer.length - filled);
      filled += Math.max(0, count);
      return count > 0;
    } catch (IOException closed) {
      return false;
    }
  }

  /** The array that holds the line, until the next {@link #advance}. */
  public byte[] bytes() {
    return buffer;
  }

  public int start() {
    return start;
  }

  public int length() {
    return end - start;
  }

  public End end() {
    return how;
  }

  /** At most so many bytes of the line, as text. */
  public String text(int most) {
    return new String(buffer, start, Math.min(most, length()), StandardCharsets.UTF_8);
  }
}
