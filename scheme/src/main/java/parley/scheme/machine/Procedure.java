package parley.scheme.machine;

import parley.kernel.Notation;
import parley.scheme.heap.Wrong;

/** Something that can be called. */
public interface Procedure {
  /** Its name, or the empty string. */
  String name();

  /** The fewest arguments that it takes. */
  int least();

  /** The most. */
  int most();

  default boolean takes(int count) {
    return count >= least() && count <= most();
  }

  default String show() {
    return name().isEmpty() ? "#<procedure>" : "#<procedure " + name() + ">";
  }

  /** Says that it has been given the wrong number of arguments. */
  default Wrong misfit(int count) {
    String range =
        least() == most() ? "" : most() == Integer.MAX_VALUE ? "at least " : least() + " to ";
    return new Wrong(
        (name().isEmpty() ? "this procedure" : name())
            + " takes "
            + range
            + Notation.count(most() == Integer.MAX_VALUE ? least() : most(), "argument")
            + ", not "
            + count);
  }

  /** One that is written in Java. */
  interface Native extends Procedure {
    /** Gives the result, or what {@link Args#then} has given. The number of arguments fits. */
    Object call(Args args);
  }
}
