package parley.dialogue;

import java.util.List;

/**
 * The partners of a dialogue, as a step sees them.
 *
 * @param <I> what they send
 */
public interface Partners<I> {
  /** The one whose turn it is. */
  String present();

  /** All of them, in their order. */
  List<String> names();

  /** Whether there is one of this name. */
  boolean has(String name);

  /**
   * What one has sent that no step has used.
   *
   * @throws IllegalArgumentException if there is no such partner
   */
  LazyList<I> unused(String name);
}
