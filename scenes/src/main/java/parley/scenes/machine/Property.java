package parley.scenes.machine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.kernel.Span;
import parley.kernel.Term;
import parley.scenes.syntax.Declaration.Form;

/** A compiled {@code require}. It holds for each value of the variables that its sides share. */
public final class Property {
  /** The sends that one side speaks of. */
  public record Side(Channel channel, Template body) {}

  final int index;
  final Form form;
  final long most;
  final Side left;

  /** The same as {@link #left} where the form has one side. */
  final Side right;

  final Span span;
  private final int slots;
  private final int[] shared;

  public Property(int index, Form form, List<Side> sides, long most, int slots, Span span) {
    this.index = index;
    this.form = form;
    this.most = most;
    this.left = sides.getFirst();
    this.right = sides.getLast();
    this.slots = slots;
    this.span = span;
    int[] onRight = right.body.slots().sorted().toArray();
    this.shared =
        left.body.slots().distinct().filter(s -> Arrays.binarySearch(onRight, s) >= 0).toArray();
  }

  boolean watches(Channel channel) {
    return left.channel == channel || right.channel == channel;
  }

  /** The values that a send gives the shared variables, or null if it does not match this side. */
  @Nullable List<Term> key(Side side, Channel channel, Term body) {
    var vars = new @Nullable Term[slots];
    if (side.channel != channel || !side.body.bind(body, vars)) {
      return null;
    }
    var key = new ArrayList<Term>(shared.length);
    for (int slot : shared) {
      key.add(Objects.requireNonNull(vars[slot]));
    }
    return key;
  }

  /** One side, with the shared variables filled in. */
  String show(Side side, List<Term> key) {
    var vars = new @Nullable Term[slots];
    for (int i = 0; i < shared.length; i++) {
      vars[shared[i]] = key.get(i);
    }
    return side.channel.around(side.body.show(vars));
  }
}
