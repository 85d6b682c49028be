package parley.commitments.rules;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that an action does. */
public sealed interface Effect {
  /** What {@link Add#within} is where there is no deadline. */
  long NO_DEADLINE = -1;

  /** The fact or the commitment that it acts on. */
  Shape fact();

  /** Adds a fact. A commitment may have so many milliseconds, from when it is unconditional. */
  record Add(Shape fact, long within) implements Effect {}

  /** Deletes every fact that fits. */
  record Delete(Shape fact) implements Effect {}

  /** Ends a commitment, which may pass to an heir. */
  record Close(Closure how, Shape.Node fact, @Nullable Shape heir) implements Effect {
    /** The fact that closes it. */
    public Shape.Node mark() {
      return new Shape.Node(
          how.mark, heir == null ? List.of(fact.base()) : List.of(fact.base(), heir));
    }

    /** The commitment that takes its place, if it has an heir. */
    public Shape.@Nullable Node successor() {
      if (heir == null) {
        return null;
      }
      var args = new ArrayList<>(fact.args());
      args.set(how.isDebtors() ? 0 : 1, heir);
      return new Shape.Node(fact.name(), args);
    }
  }
}
