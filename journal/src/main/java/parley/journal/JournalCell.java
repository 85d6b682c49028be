package parley.journal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Thrown;
import parley.runtime.cell.Alarm;
import parley.runtime.cell.Cell;
import parley.runtime.cell.Mail;
import parley.runtime.cell.Scheduler;

/**
 * The one place where requests for a conversation or a resident meet. It loads the cell when that
 * is needed, has one commit under way at a time, and leaves memory when there is nothing to do.
 */
@SuppressWarnings("ReferenceEquality")
final class JournalCell extends Cell {
  /** How many requests may wait for one cell. */
  static final int WAITING = 10_000;

  /** How long one that waits stays in memory, in milliseconds, if there is room. */
  private static final long LINGER = 10_000;

  private record Reply(Event event, BooleanSupplier counts) {}

  private record Promised<T>(Request<T> request, Function<Standing, T> answer) {
    void keep(Standing standing) {
      request.future.complete(answer.apply(standing));
    }
  }

  private final Home home;
  private final String id;
  private final ArrayDeque<Request<?>> requests = new ArrayDeque<>(2);
  private final ArrayDeque<Reply> replies = new ArrayDeque<>(2);
  private List<Promised<?>> promised = new ArrayList<>(0);
  private @Nullable Life life;

  /** It waits for the database. */
  private boolean blocked;

  /** The database is known to have a cell of its id. */
  private boolean exists;

  /** It has been looked for. Only a conversation, which is mostly new, is started before that. */
  private boolean sought;

  /** It was rebuilt, parked or not, for the first of its requests. */
  private boolean revived;

  private boolean hasMail;
  private boolean gone;
  private long idleSince;
  private @Nullable Alarm alarm;

  /** Replies that are meant for an earlier life are dropped. */
  private int lives;

  JournalCell(Home home, String id) {
    this.home = home;
    this.id = id;
  }

  @Override
  protected Scheduler scheduler() {
    return home.facilities.scheduler();
  }

  void take(Request<?> request) {
    post(
        Mail.of(() -> {
          if (requests.size() < WAITING) {
            requests.add(request);
          } else {
            request.future.completeExceptionally(
                new Refusal(
                    Refusal.Kind.BUSY,
                    "more requests wait for " + id + " than the limit of " + Limits.show(WAITING)));
          }
        }));
  }

  /** Some mail for it may be in the database. */
  void expectMail() {
    post(Mail.of(() -> hasMail = true));
  }

  @Override
  public void shutDown() {
    post(Mail.of(() -> {}));
  }

  @Override
  protected Then turn() {
    try {
      for (Mail mail = collect(); mail != null; mail = mail.following()) {
        if (!gone) {
          mail.open();
        }
      }
      if (!blocked && !gone) {
        work();
      }
    } catch (RuntimeException | Error bug) {
      // Nothing of it is committed, so the cell is as the database has it.
      home.facilities
          .notices()
          .accept("a bug in Parley has stopped " + id + ": " + Thrown.describe(bug));
      blocked = false;
      forget(new JournalException("a bug in Parley: " + bug));
      leave();
    }
    return Then.REST;
  }

  private void work() {
    if (life != null
        && life.isStalled()
        && !life.hasDraft()
        && requests.peek() instanceof Request<?> next
        && next.revives()
        && !revived) {
      life = null;
    }
    if (life == null && !begin()) {
      return;
    }
    Life live = Objects.requireNonNull(life);
    live.catchUp();
    while (!live.isDraftFull() && replies.poll() instanceof Reply reply) {
      if (live.isLive() && reply.counts.getAsBoolean()) {
        live.record(reply.event);
      }
    }
    while (!live.isDraftFull() && requests.peek() instanceof Request<?> request) {
      if (request.revives() && live.isStalled() && !revived) {
        break;
      }
      perform(requests.remove(), live);
      revived = false;
    }
    if (!live.hasDraft()
        && live.subject() instanceof Subject subject
        && subject.busy
        && !home.draining) {
      live.record(new Event.Tick());
    }
    if (live.hasDraft()) {
      commit(live);
    } else {
      keepPromises(live.row().standing());
      rest(live);
    }
  }

  /** Says whether it has a life at once. */
  private boolean begin() {
    if (!(requests.peek() instanceof Request<?> first)) {
      leave();
    } else if (!exists
        && first.birth() instanceof Request.Birth birth
        && (sought || birth.kind() == Row.Kind.CONVERSATION)) {
      life = Life.born(home, id, birth, nextLife());
      promiseBirth(requests.remove());
      commit(life);
    } else {
      load(first.revives());
    }
    return false;
  }

  private <T> void promiseBirth(Request<T> request) {
    promised.add(new Promised<>(request, request::born));
  }

  private ConversationSubject.Replies nextLife() {
    int own = ++lives;
    replies.clear();
    return (event, counts) ->
        post(
            Mail.of(() -> {
              if (own == lives) {
                replies.add(new Reply(event, counts));
              }
            }));
  }

  private void load(boolean revive) {
    ConversationSubject.Replies own = nextLife();
    read(
        () -> Optional.ofNullable(home.rows.find(id)).map(row -> Life.load(home, row, revive, own)),
        loaded -> {
          exists = loaded.isPresent();
          sought = true;
          revived = revive;
          life = loaded.orElse(null);
          if (life != null) {
            life.resume();
          } else if (requests.element().birth() == null) {
            requests.remove().future.completeExceptionally(Refusal.unknown(id));
          }
        });
  }

  /** Reads on a thread that may block, and goes on with the result on its own. */
  private <T> void read(Supplier<T> reading, Consumer<T> then) {
    blocked = true;
    home.read(() -> {
      Runnable next;
      try {
        T result = reading.get();
        next = () -> then.accept(result);
      } catch (RuntimeException | Error e) {
        next =
            () ->
                lose(
                    e instanceof JournalException it
                        ? it
                        : new JournalException("cannot read " + id + ": " + e));
      }
      unblock(next);
    });
  }

  private void unblock(Runnable action) {
    post(
        Mail.of(() -> {
          blocked = false;
          action.run();
        }));
  }

  private <T> void perform(Request<T> request, Life live) {
    try {
      promised.add(new Promised<>(request, request.perform(live)));
    } catch (Refusal | KindException | LimitException e) {
      // The reason may be an event that is not committed yet, such as an earlier answer.
      promised.add(
          new Promised<>(
              request,
              _ -> {
                throw e;
              }));
    }
  }

  private void commit(Life live) {
    Commit commit = live.seal();
    blocked = true;
    idleSince = 0;
    home.writer.submit(
        commit,
        fate -> {
          if (fate == Commit.Fate.OVERDUE) {
            post(Mail.of(() -> failRequests(home.writer.failure())));
          } else {
            unblock(() -> written(live, commit, fate));
          }
        });
  }

  private void written(Life live, Commit commit, Commit.Fate fate) {
    if (fate == Commit.Fate.COMMITTED) {
      exists = true;
      live.committed(commit);
      keepPromises(commit.after().standing());
    } else if (fate == Commit.Fate.UNKNOWN) {
      lose(home.writer.failure());
    } else {
      // Its requests are put to the cell as the other writer has left it. If there is none, that
      // writer keeps it.
      exists = true;
      promised.reversed().forEach(it -> requests.addFirst(it.request));
      promised.clear();
      drop();
      if (commit.before != null) {
        home.fenced(id);
      }
    }
  }

  private void keepPromises(Standing standing) {
    if (promised.isEmpty()) {
      return;
    }
    List<Promised<?>> due = promised;
    promised = new ArrayList<>(0);
    for (Promised<?> each : due) {
      try {
        each.keep(standing);
      } catch (RuntimeException refusal) {
        each.request.future.completeExceptionally(refusal);
      }
    }
  }

  private void drop() {
    if (life != null) {
      life.abandon();
    }
    life = null;
    lives++;
    replies.clear();
  }

  private void forget(JournalException why) {
    drop();
    failRequests(why);
    home.failed(id, why);
  }

  private void failRequests(JournalException why) {
    promised.forEach(it -> it.request.future.completeExceptionally(why));
    promised.clear();
    while (requests.poll() instanceof Request<?> request) {
      request.future.completeExceptionally(why);
    }
  }

  /** The database has failed it. It is taken up again when that is back. */
  private void lose(JournalException why) {
    forget(why);
    home.lost(id);
  }

  private void rest(Life live) {
    if (!requests.isEmpty()) {
      shutDown();
      return;
    } else if (hasMail && live.isLive() && !home.draining) {
      fetchMail(live);
      return;
    }
    long now = home.now();
    long due = live.isLive() ? Objects.requireNonNull(live.subject()).dueTime() : Row.NEVER;
    boolean thinking = live.desk() instanceof Desk desk && desk.isThinking();
    if (thinking || (due != Row.NEVER && !home.sweeping && !home.draining)) {
      wakeAt(due);
      return;
    }
    idleSince = idleSince == 0 ? now : idleSince;
    if (!live.isLive() || home.draining || home.isCrowded() || now - idleSince >= LINGER) {
      leave();
    } else {
      wakeAt(Math.min(due, idleSince + LINGER));
    }
  }

  private void fetchMail(Life live) {
    record Letter(long key, Event event) {}
    hasMail = false;
    read(
        () ->
            home.rows.database.query(
                "select pk, body from mail where receiver = ? order by pk limit 64",
                it -> new Letter(it.getLong(1), Entries.read(0, it.getBytes(2)).event()),
                id),
        letters -> {
          hasMail |= !letters.isEmpty();
          live.catchUp();
          for (int i = 0; i < letters.size() && live.isLive(); i++) {
            live.record(letters.get(i).event);
            live.draft().add(Statement.DELIVERED, letters.get(i).key);
          }
        });
  }

  /** An alarm that is early costs only a turn, so one that is set stays unless it would be late. */
  private void wakeAt(long time) {
    if (time == Row.NEVER || (alarm != null && alarm.at <= time)) {
      return;
    }
    cancelAlarm();
    alarm = Alarm.of(time, this, () -> alarm = null);
    home.facilities.clock().set(alarm);
  }

  private void cancelAlarm() {
    if (alarm != null) {
      home.facilities.clock().cancel(alarm);
      alarm = null;
    }
  }

  /** Leaves memory, unless a request has come meanwhile. */
  private void leave() {
    gone = home.remove(id, this);
    if (gone) {
      cancelAlarm();
      drop();
    }
  }
}
