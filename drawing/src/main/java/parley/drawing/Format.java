package parley.drawing;

import java.util.Locale;

/** A language that pictures are written in. {@code toString()} gives the word that names it. */
public enum Format {
  /** A finished picture, for a browser or a page. */
  SVG,
  /** For pages that draw Mermaid diagrams. */
  MERMAID,
  /** For Graphviz. */
  DOT;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
