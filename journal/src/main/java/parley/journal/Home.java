package parley.journal;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.dialogue.Script;
import parley.kernel.Term;
import parley.kernel.Thrown;
import parley.runtime.Mind;
import parley.runtime.Parley;
import parley.runtime.Stewardship;

/** What all the cells of one journal share. */
@SuppressWarnings("ReferenceEquality")
final class Home {
  /** What the id of a resident starts with. */
  static final String RESIDENT = "@";

  /** The bits of a key that count within one session. */
  private static final int KEY_BITS = 40;

  /** The heap that a cell in memory is reckoned to take. */
  private static final int CELL_BYTES = 16 << 10;

  final Parley.Facilities facilities;
  final Rows rows;
  final Editions editions;
  final Replayer replayer;
  final Writer writer;
  final String prefix;
  final Map<String, Stewardship> stewards = new ConcurrentHashMap<>();
  final Map<String, Request.Birth> residents = new ConcurrentHashMap<>();
  final Map<String, Script<Term, Term, Term>> scripts = new ConcurrentHashMap<>();
  final List<Journal.Listener> listeners = new CopyOnWriteArrayList<>();

  /** The cells that the database has failed, and that may have been running. */
  final Set<String> lost = ConcurrentHashMap.newKeySet();

  /** How many cells may be in memory before new work is refused. */
  final long capacity = Math.max(1000, Runtime.getRuntime().maxMemory() / CELL_BYTES);

  volatile @Nullable Mind otherwise;
  volatile boolean sweeping;
  volatile boolean draining;

  private final ConcurrentHashMap<String, JournalCell> cells = new ConcurrentHashMap<>();
  private final Map<String, CompletableFuture<Standing>> awaited = new ConcurrentHashMap<>();
  private final Set<String> storedEditions = ConcurrentHashMap.newKeySet();
  private final Semaphore readers = new Semaphore(4);
  private final AtomicLong keys;

  Home(Parley parley, Rows rows, Writer.Gate gate) {
    this.facilities = parley.facilities();
    this.rows = rows;
    this.prefix = facilities.uniquePrefix();
    this.editions = new Editions(parley, rows);
    this.replayer = new Replayer(rows, editions, scripts::get, facilities.notices());
    long session =
        rows.database.transaction(connection -> {
          Database.update(connection, "update sessions set latest = latest + 1");
          return Database.query(connection, "select latest from sessions", it -> it.getLong(1))
              .getFirst();
        });
    this.keys = new AtomicLong(session << KEY_BITS);
    this.writer = new Writer(rows.database, facilities.notices(), gate);
  }

  long now() {
    return facilities.clock().now();
  }

  long nextKey() {
    return keys.incrementAndGet();
  }

  @Nullable Stewardship steward(String protocol) {
    return stewards.get(protocol);
  }

  boolean isResident(String name) {
    return residents.containsKey(name);
  }

  boolean isStored(Editions.Pinned pinned) {
    return storedEditions.contains(pinned.hash());
  }

  int inMemory() {
    return cells.size();
  }

  boolean isInMemory(String id) {
    return cells.containsKey(id);
  }

  /** Whether cells that wait must leave memory at once. */
  boolean isCrowded() {
    return cells.size() > capacity / 4;
  }

  boolean isFull() {
    return cells.size() >= capacity || facilities.heap().isNearlyFull();
  }

  /** Hands a request to the cell of an id, which is made if it is not in memory. */
  <T> CompletableFuture<T> send(String id, Request<T> request) {
    if (draining) {
      return CompletableFuture.failedFuture(
          new JournalException("the journal " + rows.database.place + " is closing"));
    }
    visit(id, cell -> cell.take(request));
    return request.future;
  }

  private void visit(String id, Consumer<JournalCell> action) {
    cells.compute(
        id,
        (_, present) -> {
          JournalCell cell = present != null ? present : new JournalCell(this, id);
          action.accept(cell);
          if (present == null) {
            facilities.scheduler().submit(cell);
          }
          return cell;
        });
  }

  /** Loads a cell, which then does whatever is due. */
  CompletableFuture<Standing> wake(String id) {
    if (!id.startsWith(RESIDENT)) {
      return send(id, Request.of(_ -> standing -> standing));
    }
    Request<Standing> request = Requests.ensure(residents.get(id.substring(1)));
    if (!draining) {
      visit(
          id,
          cell -> {
            cell.take(request);
            cell.expectMail();
          });
    }
    return request.future;
  }

  boolean remove(String id, JournalCell cell) {
    return cells.computeIfPresent(
            id, (_, present) -> present == cell && cell.waiting() == 0 ? null : present)
        != cell;
  }

  void nudgeAll() {
    cells.values().forEach(JournalCell::shutDown);
  }

  void read(Runnable reading) {
    Thread.startVirtualThread(() -> {
      readers.acquireUninterruptibly();
      try {
        reading.run();
      } finally {
        readers.release();
      }
    });
  }

  /** A future of the next standing of a cell that has ended or is parked. */
  CompletableFuture<Standing> awaitRest(String id) {
    return awaited.computeIfAbsent(id, _ -> new CompletableFuture<>());
  }

  void atRest(Standing standing) {
    if (standing.outcome() != null
        && awaited.remove(standing.id()) instanceof CompletableFuture<Standing> future) {
      future.complete(standing);
    }
  }

  void failed(String id, RuntimeException why) {
    if (awaited.remove(id) instanceof CompletableFuture<Standing> future) {
      future.completeExceptionally(why);
    }
  }

  void failAll(RuntimeException why) {
    awaited.keySet().forEach(id -> failed(id, why));
  }

  void lost(String id) {
    if (sweeping) {
      lost.add(id);
    }
  }

  void fenced(String id) {
    String why = "another process has taken " + id + " over";
    facilities.notices().accept(why);
    failed(id, new JournalException(why));
  }

  /** Lets out all that a commit has led to, but for its questions. */
  @SuppressWarnings("FutureReturnValueIgnored") // The mail stays in the database until it is taken.
  void committed(Commit commit) {
    Row row = commit.after();
    if (commit.before == null) {
      storedEditions.add(row.edition());
    }
    Stewardship steward =
        row.kind() == Row.Kind.CONVERSATION ? steward(row.standing().protocol()) : null;
    for (Entry entry : commit.entries) {
      for (Effect effect : entry.effects()) {
        show(effect, steward, row);
      }
    }
    if (row.kind() != Row.Kind.CONVERSATION) {
      commit.writes.stream()
          .filter(it -> it.statement() == Statement.MAIL)
          .map(it -> (String) Objects.requireNonNull(it.args()[1]))
          .distinct()
          .forEach(this::wake);
    }
    for (Journal.Listener listener : listeners) {
      try {
        listener.committed(row.standing(), commit.entries);
      } catch (RuntimeException e) {
        facilities.notices().accept("a listener threw " + Thrown.describe(e));
      }
    }
    if (steward != null && row.standing().phase().isFinal()) {
      steward.ended(Objects.requireNonNull(row.standing().outcome()));
    }
    atRest(row.standing());
  }

  private void show(Effect effect, @Nullable Stewardship steward, Row row) {
    if (effect instanceof Effect.Sent it && steward != null) {
      steward.show(it.scene(), it.message());
    } else if (effect instanceof Effect.Printed it && steward != null) {
      steward.show(it.agent(), it.text());
    } else if (effect instanceof Effect.Printed it && row.kind() != Row.Kind.CONVERSATION) {
      facilities.notices().accept(it.toString());
    }
  }
}
