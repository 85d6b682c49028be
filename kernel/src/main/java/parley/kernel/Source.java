package parley.kernel;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The text of a file that a user wrote, under the name that diagnostics give it. */
public final class Source {
  private final String name;
  private final String text;
  private final int[] lineStarts;

  /** Takes the text as it was saved: with or without a byte-order mark, and with any line ends. */
  public Source(String name, String saved) {
    String plain =
        saved
            .substring(saved.startsWith("\uFEFF") ? 1 : 0)
            .replace("\r\n", "\n")
            .replace('\r', '\n');
    this.name = name;
    this.text = plain;
    this.lineStarts =
        IntStream.rangeClosed(0, plain.length())
            .filter(at -> at == 0 || plain.charAt(at - 1) == '\n')
            .toArray();
  }

  /** The name, usually the path as the user typed it. */
  public String name() {
    return name;
  }

  /** The text, whose lines end with a line feed alone. */
  public String text() {
    return text;
  }

  /** The place from one offset in the text up to another. */
  public Span span(int start, int end) {
    return new Span(this, start, end);
  }

  /** The offset at which a line starts. The first line is 1. */
  public int lineStart(int line) {
    return line > lineStarts.length ? text.length() : lineStarts[line - 1];
  }

  int lineOf(int offset) {
    int at = Arrays.binarySearch(lineStarts, offset);
    return at >= 0 ? at + 1 : ~at;
  }
}
