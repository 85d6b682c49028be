package parley.journal;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.runtime.Outcome;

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

  /** One statement, with its arguments. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Write(Statement statement, @Nullable Object[] args) {}

  /** All are made on the cell's thread, as the writer's time is the scarcest. */
  final List<Write> writes = new ArrayList<>(1);

  /** What takes the cell's row. If that changes nothing, the commit is fenced. */
  @Nullable Write claim;

  /** Only the writer uses this. */
  boolean passed;

  long bytes;
  private @Nullable Row after;

  Commit(@Nullable Row before) {
    this.before = before;
  }

  void add(Statement statement, @Nullable Object... args) {
    writes.add(new Write(statement, args));
  }

  Row after() {
    return Objects.requireNonNull(after);
  }

  /** Says how it leaves the row of its cell. */
  void leave(Row row) {
    after = row;
    Standing it = row.standing();
    if (before == null) {
      claim =
          write(
              Statement.NEW_CELL,
              row.key(),
              it.id(),
              row.prefix(),
              row.kind().name(),
              it.protocol(),
              row.edition(),
              it.phase().toString(),
              row.epoch(),
              it.events(),
              row.lastEntry(),
              it.messages(),
              due(row),
              it.started(),
              it.updated(),
              summary(row));
      return;
    }
    boolean steady =
        before.due() == row.due()
            && before.standing().phase() == it.phase()
            && it.outcome() == null;
    claim =
        steady
            ? write(
                Statement.STEADY_CELL,
                row.epoch(),
                it.events(),
                row.lastEntry(),
                it.messages(),
                it.updated(),
                row.key(),
                before.epoch(),
                before.entries())
            : write(
                Statement.CHANGED_CELL,
                row.epoch(),
                it.events(),
                row.lastEntry(),
                it.messages(),
                it.updated(),
                it.phase().toString(),
                due(row),
                summary(row),
                row.key(),
                before.epoch(),
                before.entries());
    if (it.phase() == Phase.CANCELLED) {
      add(Statement.NO_QUESTIONS, row.key());
    } else if (before.stalled() != row.stalled()) {
      add(Statement.HELD, row.stalled() ? 1L : 0L, row.key());
    }
  }

  private static Write write(Statement statement, @Nullable Object... args) {
    return new Write(statement, args);
  }

  private static @Nullable Long due(Row row) {
    return row.due() == Row.NEVER ? null : row.due();
  }

  private static byte @Nullable [] summary(Row row) {
    return row.standing().outcome() instanceof Outcome outcome
        ? Summaries.write(outcome, row.stalled())
        : null;
  }
}
