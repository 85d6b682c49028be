package parley.drawing;

import java.util.List;

/** What a picture is drawn on, once everything in it has its place. */
interface Canvas {
  /** How something looks. */
  enum Style {
    /** An agent, or a state with a name. */
    STRONG,
    /** A message, or a step. */
    PLAIN,
    /** A note, or a frame. */
    SOFT,
    /** A lifeline. */
    FAINT,
    /** A start, an end or a bar. */
    SOLID,
    /** Where a fault shows. */
    FAULT,
    /** Text that hides the line beneath it. */
    BARE
  }

  /** A place, from the top left. */
  record Point(double x, double y) {}

  /** A box, by its top left corner and its size. */
  record Box(double x, double y, double width, double height) {
    Point centre() {
      return new Point(x + width / 2, y + height / 2);
    }
  }

  /** A box whose corners are rounded by a radius, with a label in its middle. */
  void box(Box box, double radius, Label label, Style style);

  /** A line through some points, with a head at its end if it is an arrow. */
  void line(List<Point> points, boolean arrow, Style style);

  /** The whole picture. */
  String finish(String title, double width, double height);
}
