package parley.kernel;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The state of a behaviour as a flat run of terms, which is read in the order in which it was
 * written.
 */
public final class Saved {
  private final List<Term> terms;
  private int read;

  /** Makes an empty one, to write. */
  public Saved() {
    this(new ArrayList<>());
  }

  /** Makes one to read. */
  public Saved(List<Term> terms) {
    this.terms = terms;
  }

  /** All that has been written. */
  public List<Term> terms() {
    return terms;
  }

  /** Writes a term. */
  public Saved put(Term term) {
    terms.add(term);
    return this;
  }

  /** Writes a number. */
  public Saved put(long number) {
    return put(Int.of(number));
  }

  /** Writes how many things there are, and lets an action write each. */
  public <T> Saved putEach(Collection<T> things, Consumer<? super T> write) {
    put(things.size());
    things.forEach(write);
    return this;
  }

  /** Reads a term. */
  public Term term() {
    return terms.get(read++);
  }

  /** Reads a number that counts or points. */
  public int index() {
    return Math.toIntExact(term().asLong());
  }

  /** Reads what {@link #putEach} has written. */
  public <T> List<T> list(Supplier<T> readOne) {
    var all = new ArrayList<T>();
    each(() -> all.add(readOne.get()));
    return all;
  }

  /** The same, for an action that keeps what it reads. */
  public void each(Runnable readOne) {
    for (int left = index(); left > 0; left--) {
      readOne.run();
    }
  }
}
