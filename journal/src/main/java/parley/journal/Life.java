package parley.journal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.kernel.BadInputException;
import parley.kernel.Diagnostic;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Message;
import parley.kernel.Status;
import parley.kernel.Thrown;
import parley.runtime.Edition;
import parley.runtime.Outcome;

/**
 * A cell while this process has it: its subject, and the commit that it is drafting. One that has
 * ended or stalled has no subject.
 */
final class Life {
  private final Home home;
  private @Nullable Subject subject;
  private @Nullable Desk desk;
  private final Snapshots snapshots;

  /** The row as it is committed; for a new cell, as it begins. */
  private Row row;

  private boolean isNew;

  /** The epoch in which this process writes, which its first commit claims. */
  private final long epoch;

  private @Nullable Commit draft;
  private long entries;
  private long lastEntry;

  /** The outcome of one that has no subject. */
  private @Nullable Outcome halted;

  /**
   * The real time of the request in hand, so that no timer fires between its check and its event.
   */
  private long time;

  private Life(Home home, Row row, long sinceSnapshot) {
    this.home = home;
    this.row = row;
    this.epoch = row.epoch() + 1;
    this.entries = row.entries();
    this.lastEntry = row.lastEntry();
    this.halted = row.standing().outcome();
    this.snapshots = new Snapshots(sinceSnapshot);
    this.time = home.now();
  }

  /** Begins a new one. */
  static Life born(Home home, String id, Request.Birth birth, ConversationSubject.Replies replies) {
    long now = home.now();
    var row =
        new Row(
            home.nextKey(),
            home.prefix,
            birth.kind(),
            birth.pinned().hash(),
            0,
            0,
            Row.NEVER,
            false,
            new Standing(id, birth.protocol(), Phase.RUNNING, 0, 0, now, now, null));
    var life = new Life(home, row, 0);
    life.isNew = true;
    life.time = now;
    var first =
        new Entry(1, now, birth.start().seed() == null ? now : 0, birth.start(), 0, List.of());
    life.adopt(
        birth.edition() instanceof Edition edition
            ? new ConversationSubject(edition, row, first, null)
            : home.replayer.resident(row, birth.pinned().description(), null),
        new HashMap<>(),
        replies);
    if (!home.isStored(birth.pinned())) {
      life.draft().add(Statement.EDITION, birth.pinned().hash(), birth.pinned().stored());
    }
    life.record(birth.start());
    return life;
  }

  /** Takes one up from the database, on a thread that may block. It is rebuilt if it can go on. */
  static Life load(Home home, Row row, boolean revive, ConversationSubject.Replies replies) {
    if (row.standing().phase().isFinal() || (row.stalled() && !revive)) {
      return new Life(home, row, 0);
    }
    try {
      Replayer.Rebuilt rebuilt = home.replayer.rebuild(row);
      var life = new Life(home, row, rebuilt.sinceSnapshot());
      var listed = new HashMap<Long, Inbox>();
      home.rows
          .database
          .query(
              "select id, audience from questions where cell = ?",
              it -> Map.entry(OpenQuestion.number(it.getString(1)), Inbox.valueOf(it.getString(2))),
              row.key())
          .forEach(it -> listed.put(it.getKey(), it.getValue()));
      life.adopt(rebuilt.subject(), listed, replies);
      return life;
    } catch (JournalException e) {
      throw e;
    } catch (RuntimeException | StackOverflowError e) {
      var life = new Life(home, row, 0);
      life.stall(reasons(e));
      return life;
    }
  }

  private void adopt(
      Subject rebuilt, Map<Long, Inbox> listed, ConversationSubject.Replies replies) {
    subject = rebuilt;
    if (rebuilt instanceof ConversationSubject conversation) {
      conversation.replies = replies;
      desk = new Desk(conversation, row, listed, home);
    }
  }

  /** Records what a cell that has just been loaded must. */
  void resume() {
    // What a timer now leads it to ask has never been asked, so the doubts are found first.
    List<Event> events = desk == null ? List.of() : desk.resume(row.stalled());
    catchUp();
    for (Event event : events) {
      // A question that a timer has closed is no longer in doubt.
      if (!(event instanceof Event.Doubt it)
          || (desk != null && desk.course.isWithMind(it.question()))) {
        record(event);
      }
    }
    if (draft == null && (row.stalled() || row.due() <= time)) {
      record(new Event.Resume(""));
    }
  }

  Row row() {
    return row;
  }

  @Nullable Subject subject() {
    return subject;
  }

  @Nullable Desk desk() {
    return desk;
  }

  /** Whether it is parked as a whole, or about to be. */
  boolean isStalled() {
    return subject == null && halted != null && halted.status() == Status.ERROR;
  }

  /** Whether it takes events. */
  boolean isLive() {
    return subject != null && subject.ended() == null;
  }

  /** Reads the time, and fires the timers that are due. */
  void catchUp() {
    time = home.now();
    if (subject != null && subject.due() <= subject.momentAt(time)) {
      record(new Event.Tick());
    }
  }

  Commit draft() {
    if (draft == null) {
      draft = new Commit(isNew ? null : row);
    }
    return draft;
  }

  boolean hasDraft() {
    return draft != null;
  }

  boolean isDraftFull() {
    return draft != null && (draft.bytes > 1 << 20 || draft.entries.size() >= 256);
  }

  /** Gives the subject an event, and notes that with its effects. Gives those. */
  List<Effect> record(Event event) {
    if (!(subject instanceof Subject it) || it.ended() != null) {
      return List.of();
    }
    long moment = it.momentAt(time);
    List<Diagnostic> why;
    try {
      Entry entry = it.perform(entries + 1, time, moment, event);
      if (!(it.ended() instanceof Outcome end && end.status() == Status.ERROR)) {
        append(entry);
        return entry.effects();
      }
      why = end.diagnostics();
    } catch (RuntimeException | StackOverflowError e) {
      why = reasons(e);
    }
    append(new Entry(entries + 1, time, moment, event, 0, List.of()));
    stall(why);
    return List.of();
  }

  private static List<Diagnostic> reasons(Throwable thrown) {
    return thrown instanceof BadInputException bad
        ? bad.diagnostics()
        : List.of(
            new Diagnostic(
                Diagnostic.ERROR,
                null,
                thrown instanceof KindException || thrown instanceof LimitException
                    ? String.valueOf(thrown.getMessage())
                    : "it threw " + Thrown.describe(thrown)));
  }

  /** Parks it as a whole. Its subject is given up, and what that has done since its last entry. */
  private void stall(List<Diagnostic> why) {
    halt(Status.ERROR, why);
    append(
        new Entry(
            entries + 1,
            time,
            0,
            new Event.Park(Objects.requireNonNull(halted).reason()),
            0,
            List.of()));
  }

  /** Ends one that has stalled, without rebuilding it. */
  void cancelStalled(String by) {
    halt(
        Status.CANCELLED,
        List.of(
            new Diagnostic(Status.CANCELLED.toString(), null, "the conversation was cancelled")));
    append(
        new Entry(
            entries + 1,
            time,
            0,
            new Event.Cancel(by),
            0,
            List.of(new Effect.Ended(Status.CANCELLED))));
  }

  private void halt(Status status, List<Diagnostic> why) {
    long messages = row.standing().messages();
    for (Entry entry : draft().entries) {
      messages +=
          entry.effects().stream()
              .filter(it -> it instanceof Effect.Sent sent && sent.scene().isEmpty())
              .count();
    }
    halted = new Outcome(status, messages, Map.of(), 0, why);
    abandon();
  }

  /** Withdraws its questions from their minds, and forgets its subject. */
  void abandon() {
    if (desk != null) {
      desk.course.abandon();
    }
    subject = null;
    desk = null;
  }

  private void append(Entry entry) {
    Commit commit = draft();
    byte[] body = Entries.write(entry);
    long key = home.nextKey();
    commit.entries.add(entry);
    commit.add(Statement.ENTRY, key, lastEntry, entry.number(), body);
    commit.bytes += body.length;
    if (entry.number() % Commit.MARK == 0 || entry.number() == 1) {
      commit.add(Statement.MARK, row.key(), entry.number(), key);
    }
    for (Effect effect :
        row.kind() == Row.Kind.CONVERSATION ? List.<Effect>of() : entry.effects()) {
      if (effect instanceof Effect.Sent(String _, Message it, String _, String _)
          && home.isResident(it.receiver())) {
        var mail =
            new Entry(
                0,
                time,
                0,
                new Event.Mail(it.sender(), it.performative(), it.args()),
                0,
                List.of());
        commit.add(
            Statement.MAIL, home.nextKey(), Home.RESIDENT + it.receiver(), Entries.write(mail));
      }
    }
    entries = entry.number();
    lastEntry = key;
  }

  /** Completes the draft, and gives it up to be written. */
  Commit seal() {
    Commit commit = draft();
    try {
      if (desk != null) {
        desk.prepare(commit, row, time);
      }
    } catch (LimitException | KindException e) {
      stall(reasons(e));
    }
    Outcome outcome = subject == null ? halted : outcome(subject);
    boolean active = subject != null && (subject.busy || (desk != null && desk.isOut()));
    Phase phase =
        outcome != null ? Phase.of(outcome.status()) : active ? Phase.RUNNING : Phase.WAITING;
    // One that is running is taken up after a crash anyway, so its timers need no writing.
    long due =
        phase == Phase.RUNNING || !isLive()
            ? Row.NEVER
            : active ? time : Objects.requireNonNull(subject).dueTime();
    long messages =
        subject != null ? subject.messages() : Objects.requireNonNull(outcome).messages();
    Standing was = row.standing();
    commit.leave(
        new Row(
            row.key(),
            row.prefix(),
            row.kind(),
            row.edition(),
            epoch,
            lastEntry,
            due,
            isStalled(),
            new Standing(
                was.id(), was.protocol(), phase, entries, messages, was.started(), time, outcome)));
    if (subject != null && isLive()) {
      snapshots.consider(subject, commit);
    }
    draft = null;
    return commit;
  }

  private @Nullable Outcome outcome(Subject live) {
    if (live.ended() != null || desk == null || desk.course.parked().isEmpty()) {
      return live.ended();
    }
    return new Outcome(
        Status.ERROR,
        live.messages(),
        Map.copyOf(live.results()),
        0,
        desk.course.parked().values().stream().limit(Limits.REPORTED).toList());
  }

  /** A commit is on disk: lets its effects out. */
  void committed(Commit commit) {
    row = commit.after();
    isNew = false;
    home.committed(commit);
    time = home.now();
    if (desk != null) {
      desk.release().forEach(this::record);
    }
  }

  /** Whether it needs this process, beyond its timers. */
  boolean isActive() {
    return subject != null && (subject.busy || (desk != null && desk.isThinking()));
  }
}
