package parley.journal;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import parley.dialogue.Script;
import parley.host.Recipes;
import parley.kernel.BadInputException;
import parley.kernel.KindException;
import parley.kernel.Message;
import parley.kernel.Notation;
import parley.kernel.Source;
import parley.kernel.Spelling;
import parley.kernel.Term;
import parley.runtime.Edition;
import parley.runtime.Mind;
import parley.runtime.Parley;
import parley.runtime.Setup;
import parley.runtime.Stewardship;
import parley.runtime.cell.Scheduler;

/**
 * Runs conversations and resident agents so that they survive crashes. Any thread may use it. A
 * future completes once what it stands for is on disk, on a runtime thread; it fails with a {@link
 * Refusal} if nothing has changed, and with a {@link JournalException} if that is not known.
 *
 * {@snippet :
 * try (var parley = new Parley(); var journal = Journal.open(parley, new Place("parley.db"))) {
 *   journal.host("clinic", parley.load(Path.of("clinic.map")).otherwise(Inbox.PEOPLE));
 *   journal.resumeAll();
 *   journal.start("clinic", "visit-17", Map.of(), "").join();
 * }
 * }
 */
public final class Journal implements AutoCloseable {
  /** How long closing waits for minds that are thinking. */
  public static final Duration GRACE = Duration.ofSeconds(20);

  private static final Pattern ID = Pattern.compile("(?!\\.+$)[\\p{L}\\p{N}_.:+=~-]{1,200}");

  /**
   * What has come of a start.
   *
   * @param standing the conversation of that id
   * @param isNew whether this start has made it
   */
  public record Started(Standing standing, boolean isNew) {}

  /**
   * The answer of a worker that could not answer. The question is asked again, as of any broken
   * mind.
   *
   * @param reason why
   */
  public record Broken(String reason) {}

  /** Hears of each commit, in order within a cell, on a runtime thread. It must not block. */
  public interface Listener {
    /** Takes how a cell now stands, and the entries that have led there. */
    void committed(Standing standing, List<Entry> entries);
  }

  /** A protocol whose edition is made at its first start, as resuming needs not all its minds. */
  private final class Hosted {
    final Setup setup;
    final Stewardship steward;
    private Editions.@Nullable Pinned pinned;
    private @Nullable Edition edition;

    Hosted(Setup setup) {
      this.setup = setup;
      this.steward = new Stewardship(setup);
    }

    synchronized Request.Birth birth(String name, Event.Start start) {
      if (pinned == null) {
        pinned = Editions.Pinned.of(Edition.describe(setup));
        edition = new Edition(parley, pinned.description());
      }
      return new Request.Birth(Row.Kind.CONVERSATION, name, pinned, edition, start);
    }
  }

  private final Parley parley;
  private final Home home;
  private final Archive archive;
  private final Sweeper sweeper;
  private final Map<String, Hosted> hosted = new ConcurrentHashMap<>();

  Journal(Parley parley, Place place, Writer.Gate gate) {
    var rows = new Rows(new Database(place, true));
    try {
      this.home = new Home(parley, rows, gate);
    } catch (RuntimeException e) {
      rows.database.close();
      throw e;
    }
    this.parley = parley;
    this.archive = new Archive(rows, home.editions, home.replayer);
    this.sweeper = new Sweeper(home);
  }

  /**
   * Opens a journal, and makes it if there is none. Close it before its runtime.
   *
   * @throws BadInputException if the place holds something else, or a journal of a later release
   * @throws JournalException if it cannot be reached
   */
  public static Journal open(Parley parley, Place place) {
    return new Journal(parley, place, Runnable::run);
  }

  /** What reads it. */
  public Archive archive() {
    return archive;
  }

  /**
   * Gives a protocol a name. New conversations are pinned to its text, and all of that name, of
   * whatever text, get its minds, budget and watchers. The setup must not change afterwards.
   */
  public Journal host(String name, Setup setup) {
    var protocol = new Hosted(setup);
    hosted.put(name, protocol);
    home.stewards.put(name, protocol.steward);
    return this;
  }

  /**
   * Binds a mind for questions of an earlier text, or of a protocol that is not hosted, if they
   * have no other. With none, those park.
   */
  public Journal otherwise(Mind mind) {
    home.otherwise = mind;
    return this;
  }

  /** Adds a listener. */
  public Journal listen(Listener listener) {
    home.listeners.add(listener);
    return this;
  }

  /**
   * From now on takes up every cell that has something to do: those that were running, those whose
   * timers are due, and residents with mail. Call it once, when all is hosted.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // One that cannot start is parked, with why.
  public Journal resumeAll() {
    sweeper.start();
    home.residents.keySet().forEach(name -> home.wake(Home.RESIDENT + name));
    return this;
  }

  /**
   * Starts a conversation, unless there is one of its id.
   *
   * @param id up to 200 letters, digits and {@code _ . : + = ~ -}; or null for a new one
   * @param by who asks, for the record
   * @throws BadInputException if a decision has no mind, or an input no value of its type
   * @throws KindException if the id is malformed
   */
  public CompletableFuture<Started> start(
      String protocol, @Nullable String id, Map<String, ?> inputs, String by) {
    if (!(hosted.get(protocol) instanceof Hosted it)) {
      String hint = Spelling.suggestOrList(protocol, new TreeSet<>(hosted.keySet()));
      return refused(
          Refusal.Kind.UNKNOWN,
          "there is no protocol "
              + Notation.quote(Notation.clip(protocol, 100))
              + (hint == null ? "" : "; " + hint));
    } else if (id != null && !ID.matcher(id).matches()) {
      throw new KindException(
          "an id is up to 200 letters, digits and _ . : + = ~ -, and not only dots");
    } else if (home.isFull()) {
      return busy();
    }
    Stewardship.Beginning beginning = it.steward.begin(inputs);
    var start =
        new Event.Start(
            beginning.inputs(), beginning.seed(), ThreadLocalRandom.current().nextLong(), by);
    return write(
        id != null ? id : home.prefix + home.nextKey(), Requests.start(it.birth(protocol, start)));
  }

  private <T> CompletableFuture<T> write(String id, Request<T> request) {
    if (home.sweeping && home.writer.trouble() instanceof JournalException trouble) {
      return CompletableFuture.failedFuture(trouble);
    }
    return home.isInMemory(id) || home.inMemory() < 2 * home.capacity
        ? home.send(id, request)
        : busy();
  }

  private static <T> CompletableFuture<T> busy() {
    return refused(
        Refusal.Kind.BUSY, "this process has as many conversations under way as its memory holds");
  }

  private static <T> CompletableFuture<T> refused(Refusal.Kind kind, String why) {
    return CompletableFuture.failedFuture(new Refusal(kind, why));
  }

  /**
   * Takes one conversation up, and gives a future of how it stands once it has ended or is parked.
   * If it was parked it is retried first, but a {@code once} question is put again only to a
   * person.
   */
  public CompletableFuture<Standing> resume(String id) {
    return home.send(id, Requests.retry("", false)).thenCompose(this::outcome);
  }

  /** A future of how a conversation stands once it has ended or is parked. */
  public CompletableFuture<Standing> outcome(String id) {
    return home.wake(id).thenCompose(this::outcome);
  }

  private CompletableFuture<Standing> outcome(Standing now) {
    if (now.outcome() != null) {
      return CompletableFuture.completedFuture(now);
    }
    CompletableFuture<Standing> rest = home.awaitRest(now.id());
    // It may have come to rest since, if this runs on another thread than its cell.
    return home.wake(now.id())
        .thenCompose(later -> {
          home.atRest(later);
          return rest;
        });
  }

  /**
   * Settles a question that waits in an inbox, or is parked. The first answer counts. It blocks to
   * find the question. The future fails with a {@link KindException} if the value is out of range.
   *
   * @param answer a term or plain Java data, {@link Mind#fail}, or {@link Broken}
   * @param by who answers, for the record
   */
  public CompletableFuture<Standing> answer(String question, @Nullable Object answer, String by) {
    Scheduler.checkMayBlock("answer()");
    return archive.question(question) instanceof OpenQuestion open
        ? answer(open, answer, by)
        : CompletableFuture.failedFuture(Refusal.notOpen(question));
  }

  /** The same, for a question that is in hand. It does not block. */
  public CompletableFuture<Standing> answer(
      OpenQuestion question, @Nullable Object answer, String by) {
    return write(question.conversation(), Requests.answer(question.id(), answer, by));
  }

  /**
   * Takes the oldest questions for workers that nobody holds. When the lease runs out, one that is
   * still open can be taken again; or, if it is declared {@code once}, is parked.
   *
   * @param decisions the names of those that are wanted; none for all
   */
  public CompletableFuture<List<OpenQuestion>> lease(
      Roles roles, List<String> decisions, int most, Duration time) {
    return home.writer.submit(
        connection -> Leases.take(connection, roles, decisions, most, home.now(), time.toMillis()));
  }

  /** Ends a conversation as cancelled. */
  public CompletableFuture<Standing> cancel(String id, String by) {
    return write(id, Requests.cancel(by));
  }

  /**
   * Lets one that is parked go on, and asks again those that stand as parked in the inbox, {@code
   * once} or not.
   */
  public CompletableFuture<Standing> retry(String id, String by) {
    return write(id, Requests.retry(by, true));
  }

  /**
   * Hosts a STROBE agent. One of this name that is in the journal goes on, with the text it began
   * with, until it is cancelled and pruned.
   *
   * @throws BadInputException if it is new, and its text has an error
   */
  public Journal strobe(String name, Source source) {
    Term description = Recipes.term(source);
    String id = Home.RESIDENT + name;
    if (!(home.rows.find(id) instanceof Row row)) {
      new StrobeSubject(name, description, null)
          .apply(home.now(), new Event.Start(Map.of(), null, 0, ""));
    } else if (row.kind() == Row.Kind.STROBE
        && !Recipes.source(archive.pinned(id)).text().equals(source.text())) {
      home.facilities
          .notices()
          .accept(
              source.name()
                  + " has changed, and "
                  + id
                  + " goes on with the text that it began with; to start it afresh, cancel and prune "
                  + id);
    }
    return resident(name, Row.Kind.STROBE, description);
  }

  /**
   * Hosts an i-dialogue, each of whose partners is the sender of its name. One of this name that is
   * in the journal goes on, with these steps.
   *
   * @param deadlines how long each partner that has one may keep a step waiting
   */
  public Journal dialogue(
      String name, Script<Term, Term, Term> script, Object state, Map<String, Duration> deadlines) {
    var millis = new HashMap<String, Long>();
    deadlines.forEach((partner, time) -> millis.put(partner, time.toMillis()));
    home.scripts.put(name, script);
    return resident(name, Row.Kind.DIALOGUE, Term.of(Map.of("state", state, "deadlines", millis)));
  }

  private Journal resident(String name, Row.Kind kind, Term description) {
    var start = new Event.Start(Map.of(), null, 0, "");
    home.residents.put(
        name,
        new Request.Birth(
            kind,
            Home.RESIDENT + kind.name().toLowerCase(Locale.ROOT),
            Editions.Pinned.of(description),
            null,
            start));
    return this;
  }

  /** The names of the residents that are hosted. */
  public List<String> residents() {
    return home.residents.keySet().stream().sorted().toList();
  }

  /**
   * Gives a resident a message, and a future of those that it sends at once. One that is for
   * another resident reaches it exactly once; all are in its record, whose id is {@code @} and its
   * name.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // If it cannot start, the message fails too.
  public CompletableFuture<List<Message>> tell(
      String resident, String sender, String performative, List<Term> args) {
    if (!home.isResident(resident)) {
      return refused(
          Refusal.Kind.UNKNOWN,
          "there is no agent " + Notation.quote(Notation.clip(resident, 100)));
    }
    String id = Home.RESIDENT + resident;
    home.send(id, Requests.ensure(home.residents.get(resident)));
    return write(id, Requests.tell(new Event.Mail(sender, performative, List.copyOf(args))));
  }

  /** Why it cannot commit now, or null if it can. */
  public @Nullable String trouble() {
    return home.draining
        ? "it is closing"
        : home.writer.trouble() instanceof JournalException it ? it.getMessage() : null;
  }

  /** How many conversations and residents are in memory. */
  public int inMemory() {
    return home.inMemory();
  }

  /** How many may be before a start is refused. */
  public long capacity() {
    return home.capacity;
  }

  /**
   * Takes no more requests and puts no more questions, waits a while for the answers that are due,
   * and closes.
   */
  public void close(Duration grace) {
    Scheduler.checkMayBlock("close()");
    home.draining = true;
    sweeper.stop();
    home.nudgeAll();
    for (long end = System.nanoTime() + grace.toNanos();
        home.inMemory() > 0 && System.nanoTime() - end < 0; ) {
      LockSupport.parkNanos(1_000_000);
    }
    home.writer.stop();
    home.failAll(home.writer.failure());
    archive.close();
  }

  /** Closes, with {@link #GRACE}. */
  @Override
  public void close() {
    close(GRACE);
  }
}
