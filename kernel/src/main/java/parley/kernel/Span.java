package parley.kernel;

/** A stretch of a source file, from {@code start} up to {@code end}. */
public record Span(Source source, int start, int end) {
  /** The line on which it starts. The first line is 1. */
  public int line() {
    return source.lineOf(start);
  }

  /** The column at which it starts, in characters. The first column is 1. */
  public int column() {
    return source.text().codePointCount(source.lineStart(line()), start) + 1;
  }

  /** The stretch from the start of this one to the end of another. */
  public Span to(Span last) {
    return new Span(source, start, last.end);
  }

  /** What the user wrote there. */
  public String text() {
    return source.text().substring(start, end);
  }

  @Override
  public String toString() {
    return source.name() + ":" + line() + ":" + column();
  }
}
