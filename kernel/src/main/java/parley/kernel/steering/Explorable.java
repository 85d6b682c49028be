package parley.kernel.steering;

import parley.kernel.Protocol;
import parley.kernel.Span;

/** A protocol whose runs can be explored. */
public interface Explorable extends Protocol {
  /** Where its file gives its name. */
  Span place();

  /** Its rules, in the form that a search needs. */
  Model model();
}
