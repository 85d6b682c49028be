package parley.kernel.steering;

import java.util.List;
import parley.kernel.LimitException;
import parley.kernel.Outline;
import parley.kernel.Protocol;
import parley.kernel.Span;

/** A protocol whose runs can be explored. */
public interface Explorable extends Protocol {
  /** Where its file gives its name. */
  Span place();

  /** Its rules, in the form that a search needs. */
  Model model();

  /**
   * What it can do, to be drawn.
   *
   * @throws LimitException if that is too much
   */
  List<Outline> outlines();
}
