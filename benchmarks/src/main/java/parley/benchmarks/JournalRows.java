package parley.benchmarks;

import java.util.OptionalDouble;

/** The rows of the journal, beside bare SQLite and Temporal, all with full sync on one disk. */
final class JournalRows {
  private JournalRows() {}

  static void measure() throws Exception {
    double commits = figure(BareSqlite.class, "1", "5000");
    double one = figure(JournalWork.class, "1", "5000");
    Table.row(
        "steps/s in one conversation, against bare SQLite's commits/s",
        one,
        commits,
        "0.5 or more");
    row("the same, against Temporal with one workflow", one, temporal("1", "400"), "10 or more");

    double hundred = figure(JournalWork.class, "100", "500");
    OptionalDouble workflows = temporal("100", "10");
    row("steps/s with 100 at once, against Temporal", hundred, workflows, "100 or more");
    row(
        "the same, through HTTP workers",
        figure(WorkerWork.class, "100", "200"),
        workflows,
        "30 or more");

    Table.row(
        "steps/s with 10,000 at once, against bare SQLite's rows/s at 256 a commit",
        figure(JournalWork.class, "10000", "20"),
        figure(BareSqlite.class, "256", "2000"),
        "0.25 or more");
    Table.row(
        "restart with 1,000,000 waiting conversations in a 256 MB heap, until one is woken, ms",
        figure(RestartWork.class, "1000000"),
        "5,000 or less");
    Table.row(
        "resuming a conversation of 1,000,000 events in a fresh JVM, ms",
        figure(ResumeWork.class, "1000000"),
        "1,000 or less");
  }

  private static OptionalDouble temporal(String width, String steps) throws Exception {
    return TemporalServer.isInstalled()
        ? OptionalDouble.of(figure(TemporalWork.class, width, steps))
        : OptionalDouble.empty();
  }

  private static void row(String work, double parley, OptionalDouble temporal, String target) {
    if (temporal.isPresent()) {
      Table.row(work, parley, temporal.getAsDouble(), target);
    } else {
      Table.row(work + " (`temporal` is not on PATH)", parley, target);
    }
  }

  private static double figure(Class<?> main, String... args) throws Exception {
    return Table.figure(Table.job(main, args));
  }
}
