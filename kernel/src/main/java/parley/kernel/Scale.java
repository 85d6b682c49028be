package parley.kernel;

import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Estimates the bytes that a state holds, counting a value that many places share only once. */
public final class Scale {
  /** Lighter values are counted wherever they appear, which is cheaper than remembering them. */
  private static final int WORTH_REMEMBERING = 128;

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private long bytes;

  /** Counts bytes that belong to no term. */
  public void add(long overhead) {
    bytes += overhead;
  }

  /** Counts a value. */
  public void add(@Nullable Term value) {
    if (value == null) {
      return;
    }
    if (value.weight() < WORTH_REMEMBERING) {
      bytes += 2L * value.weight();
    } else if (seen.add(value instanceof ListTerm list ? list.storage() : value)) {
      switch (value) {
        case ListTerm list -> addAll(list.asList(), Term.PART);
        case RecordTerm fields -> addAll(fields.asMap().values(), 40);
        case Compound compound -> add(compound.args());
        default -> bytes += value.weight();
      }
    }
  }

  private void addAll(Collection<Term> parts, long overhead) {
    bytes += overhead * parts.size();
    parts.forEach(this::add);
  }

  /** The total so far. */
  public long bytes() {
    return bytes;
  }
}
