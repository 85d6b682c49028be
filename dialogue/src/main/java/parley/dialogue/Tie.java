package parley.dialogue;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A list that is used before it is made, so that dialogues can read each other's outputs. Give
 * {@link #list} to the first, and then tie it {@link #to} the outputs of the last.
 *
 * @param <T> the type of the elements
 */
public final class Tie<T> {
  private final String name;
  private @Nullable LazyList<T> start;
  private @Nullable LazyList<T> end;
  private boolean tied;

  /** Takes the name by which errors know the list. */
  public Tie(String name) {
    this.name = name;
    this.start = new LazyList<>(new Loose());
  }

  /**
   * Hands the list over, and does not keep it.
   *
   * @throws IllegalStateException the second time
   */
  public LazyList<T> list() {
    LazyList<T> list = start;
    if (list == null) {
      throw Outlet.taken(name);
    }
    start = null;
    return list;
  }

  /**
   * Says what the list is.
   *
   * @throws IllegalStateException the second time
   */
  public void to(LazyList<T> list) {
    if (tied) {
      throw new IllegalStateException(name + " is tied already");
    }
    end = Objects.requireNonNull(list);
    tied = true;
  }

  private final class Loose implements Link.Source<T> {
    @Override
    public LazyList<T> unfold() {
      LazyList<T> list = end;
      if (list == null) {
        throw new IllegalStateException(name + " is needed before it has been tied");
      }
      // Computing it here keeps this name in the report of a knot.
      boolean empty = list.isEmpty();
      end = null;
      return empty ? LazyList.empty() : list;
    }

    @Override
    public String name() {
      return name;
    }
  }
}
