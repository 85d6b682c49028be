package parley.journal;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import parley.dialogue.Script;
import parley.kernel.KindException;
import parley.kernel.Limits;
import parley.kernel.Notation;
import parley.kernel.Status;
import parley.kernel.Term;
import parley.runtime.Outcome;

/** Rebuilds the subject of a cell from its record, and holds it to that record. */
final class Replayer {
  private final Rows rows;
  private final Editions editions;
  private final Function<String, @Nullable Script<Term, Term, Term>> scripts;
  private final Consumer<String> notices;

  /** A subject as of the end of its record, and how many entries it has had since a snapshot. */
  record Rebuilt(Subject subject, long sinceSnapshot) {}

  Replayer(
      Rows rows,
      Editions editions,
      Function<String, @Nullable Script<Term, Term, Term>> scripts,
      Consumer<String> notices) {
    this.rows = rows;
    this.editions = editions;
    this.scripts = scripts;
    this.notices = notices;
  }

  /**
   * Starts from the snapshot if that is sound, and else from the beginning.
   *
   * @throws KindException if the record is damaged, or the replay differs from it
   */
  Rebuilt rebuild(Row row) {
    if (row.entries() >= Snapshots.EVERY && rows.snapshot(row) instanceof Rows.Snapshot snapshot) {
      try {
        Subject subject = subject(row, rows.beginning(row), snapshot.body());
        return new Rebuilt(
            follow(row, subject, rows.after(row, snapshot.number()), _ -> {}),
            row.entries() - snapshot.number());
      } catch (JournalException e) {
        throw e;
      } catch (RuntimeException e) {
        notices.accept(
            "the snapshot of "
                + row.id()
                + " is of no use, so all its events are replayed: "
                + e.getMessage());
      }
    }
    return new Rebuilt(replay(row, _ -> {}), row.entries());
  }

  /** Goes through the whole record, and shows each entry that has come out the same. */
  Subject replay(Row row, Consumer<Entry> each) {
    List<Entry> page = rows.after(row, 0);
    return follow(row, subject(row, page.getFirst(), null), page, each);
  }

  private Subject follow(Row row, Subject subject, List<Entry> first, Consumer<Entry> each) {
    for (List<Entry> page = first;
        !page.isEmpty();
        page = rows.after(row, page.getLast().number())) {
      for (Entry entry : page) {
        check(subject, entry);
        each.accept(entry);
      }
    }
    return subject;
  }

  private static void check(Subject subject, Entry entry) {
    List<Effect> recorded = entry.effects();
    List<Effect> now;
    try {
      now = subject.repeat(entry);
    } catch (KindException e) {
      throw differs(entry, String.valueOf(e.getMessage()));
    }
    if (entry.turns() == 0 || now.equals(recorded)) {
      return;
    }
    int at = 0;
    while (at < Math.min(now.size(), recorded.size()) && now.get(at).equals(recorded.get(at))) {
      at++;
    }
    throw differs(
        entry,
        "the record has "
            + show(recorded, at)
            + ", and the replay "
            + show(now, at)
            + (subject.ended() instanceof Outcome it && it.status() == Status.ERROR
                ? "; " + it.reason()
                : ""));
  }

  private static String show(List<Effect> effects, int at) {
    return at < effects.size()
        ? "`" + Notation.clip(effects.get(at).toString(), 200) + "`"
        : "nothing more";
  }

  private static KindException differs(Entry entry, String how) {
    return new KindException(
        "its replay differs at event " + Limits.show(entry.number()) + ": " + how);
  }

  private Subject subject(Row row, Entry first, byte @Nullable [] snapshot) {
    return row.kind() == Row.Kind.CONVERSATION
        ? new ConversationSubject(editions.get(row.edition()), row, first, snapshot)
        : resident(row, rows.edition(row.edition()), snapshot);
  }

  Subject resident(Row row, Term description, byte @Nullable [] snapshot) {
    String name = row.id().substring(1);
    if (row.kind() == Row.Kind.STROBE) {
      return new StrobeSubject(name, description, snapshot);
    } else if (scripts.apply(name) instanceof Script<Term, Term, Term> script) {
      return new DialogueSubject(name, script, description, snapshot);
    }
    throw new KindException(
        "its steps are Java code, and this process has no script for the dialogue " + name);
  }
}
