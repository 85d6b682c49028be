package parley.journal;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that one cell writes at once. It is written whole, or not at all. */
final class Commit {
  /** How it has gone. */
  enum Fate {
    COMMITTED,
    /** Another writer has the cell; or, for a new one, its id is taken. */
    FENCED,
    /**
     * The database has been failing for a while. It is still being tried, and another fate follows.
     */
    OVERDUE,
    /** The database has failed, and it may or may not be there. */
    UNKNOWN
  }

  /** An entry is marked if its number is a multiple of this. */
  static final int MARK = 1024;

  /** The row that it expects to replace, or null for a new cell. */
  final @Nullable Row before;

  final List<Entry> entries = new ArrayList<>(1);

  /** The rows to add, in the order of their tables' columns. */
  final List<@Nullable Object[]> entryRows = new ArrayList<>(1);

  final List<@Nullable Object[]> marks = new ArrayList<>(0);
  final List<@Nullable Object[]> snapshots = new ArrayList<>(0);
  final List<@Nullable Object[]> editions = new ArrayList<>(0);
  final List<@Nullable Object[]> questions = new ArrayList<>(0);
  final List<@Nullable Object[]> mail = new ArrayList<>(0);

  /** The keys of the rows to remove. */
  final List<@Nullable Object[]> settled = new ArrayList<>(0);

  final List<@Nullable Object[]> delivered = new ArrayList<>(0);

  long bytes;
  @Nullable Row after;

  Commit(@Nullable Row before) {
    this.before = before;
  }

  Row after() {
    return Objects.requireNonNull(after);
  }
}
