package parley.journal;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.kernel.BadInputException;
import parley.kernel.Debt;
import parley.kernel.Diagnostic;
import parley.kernel.KindException;
import parley.kernel.Protocol;
import parley.kernel.Term;
import parley.runtime.Course;
import parley.runtime.Edition;
import parley.runtime.Parley;

/**
 * Reads a journal, also while another process writes it, and runs no mind. Every method blocks, may
 * be called from any thread, and throws {@link JournalException} if the database fails.
 */
public final class Archive implements AutoCloseable {
  /**
   * Which conversations are wanted. Null is any.
   *
   * @param phase how they stand
   * @param protocols the names under which their protocols are hosted
   * @param text a part of their ids
   */
  public record Filter(
      @Nullable Phase phase, @Nullable List<String> protocols, @Nullable String text) {
    /** All of them. */
    public static final Filter ANY = new Filter(null, null, null);
  }

  /**
   * Some conversations, the latest first.
   *
   * @param items these
   * @param next what gives the page after this, or 0 if there is none
   */
  public record Page(List<Standing> items, long next) {}

  /**
   * A conversation as its record leaves it.
   *
   * @param protocol the protocol, with the text that the conversation began with
   * @param doings what each unfinished agent waits for, and where
   * @param ledger its commitments
   * @param results those that it has recorded so far
   */
  public record View(
      Protocol protocol, List<Diagnostic> doings, List<Debt> ledger, Map<String, Term> results) {}

  final Rows rows;
  private final Editions editions;
  private final Replayer replayer;

  Archive(Rows rows, Editions editions, Replayer replayer) {
    this.rows = rows;
    this.editions = editions;
    this.replayer = replayer;
  }

  /**
   * Opens a journal that exists.
   *
   * @throws BadInputException if there is none, or it is of a later release
   */
  public static Archive open(Parley parley, Place place) {
    return open(parley, place, false);
  }

  /** The same, but it can make one. */
  public static Archive open(Parley parley, Place place, boolean create) {
    var rows = new Rows(new Database(place, create));
    var editions = new Editions(parley, rows);
    return new Archive(
        rows, editions, new Replayer(rows, editions, _ -> null, parley.facilities().notices()));
  }

  /** How a conversation stands, or null if there is none of this id. */
  public @Nullable Standing find(String id) {
    return rows.find(id) instanceof Row row ? row.standing() : null;
  }

  /**
   * The same, where there must be one.
   *
   * @throws Refusal if there is none
   */
  public Standing get(String id) {
    return rows.get(id).standing();
  }

  /** The first page, or with a page's {@code next} the one after that. */
  public Page list(Filter filter, long next, int size) {
    var sql = new StringBuilder(Rows.CELLS + "where pk < ?");
    var args = new ArrayList<Object>(List.of(next == 0 ? Long.MAX_VALUE : next));
    if (filter.phase instanceof Phase phase) {
      sql.append(" and status = ?");
      args.add(phase.toString());
    }
    if (filter.protocols instanceof List<String> names) {
      sql.append(" and protocol in (''").append(", ?".repeat(names.size())).append(")");
      names.forEach(name -> args.add(name.replace('\0', ' ')));
    }
    if (filter.text instanceof String text) {
      sql.append(" and lower(id) like lower(?) escape '!'");
      args.add("%" + text.replace('\0', ' ').replaceAll("[!%_]", "!$0") + "%");
    }
    args.add(size + 1);
    List<Row> found =
        rows.database.query(sql + " order by pk desc limit ?", Rows::row, args.toArray());
    return new Page(
        found.stream().limit(size).map(Row::standing).toList(),
        found.size() > size ? found.get(size - 1).key() : 0);
  }

  /** How many stand in each way. */
  public Map<Phase, Long> counts() {
    var counts = new EnumMap<Phase, Long>(Phase.class);
    rows.database
        .query(
            "select status, count(*) from cells group by status",
            it -> Map.entry(it.getString(1), it.getLong(2)))
        .forEach(
            it -> counts.put(Phase.valueOf(it.getKey().toUpperCase(Locale.ROOT)), it.getValue()));
    return counts;
  }

  /**
   * Up to 1,024 of the entries that follow a number, and none only if there is no more.
   *
   * @throws Refusal if there is no such conversation
   * @throws KindException if its record is damaged
   */
  public List<Entry> entries(String id, long after) {
    return rows.after(rows.get(id), after);
  }

  /** Goes through the whole record of a conversation. */
  public void eachEntry(String id, Consumer<Entry> action) {
    eachEntry(id, 0, action);
  }

  /** Goes through what follows a number in it. */
  public void eachEntry(String id, long after, Consumer<Entry> action) {
    Row row = rows.get(id);
    for (List<Entry> page = rows.after(row, after);
        !page.isEmpty();
        page = rows.after(row, page.getLast().number())) {
      page.forEach(action);
    }
  }

  /** All the text that a conversation or resident is pinned to, as it is stored. */
  public Term pinned(String id) {
    return rows.edition(rows.get(id).edition());
  }

  /** The same, compiled; or null for a resident. */
  public @Nullable Edition edition(String id) {
    Row row = rows.get(id);
    return row.kind() == Row.Kind.CONVERSATION ? editions.get(row.edition()) : null;
  }

  /**
   * Runs a conversation again from its beginning, and shows each entry that comes out as recorded.
   *
   * @throws KindException at the first that does not, with where and how
   */
  public void replay(String id, Consumer<Entry> each) {
    replayer.replay(rows.get(id), each);
  }

  /**
   * Rebuilds a conversation to look at it; or gives null for a resident.
   *
   * @throws KindException if its replay differs from its record
   */
  public @Nullable View view(String id) {
    Row row = rows.get(id);
    if (row.kind() != Row.Kind.CONVERSATION) {
      return null;
    }
    var subject = (ConversationSubject) replayer.rebuild(row).subject();
    Course course = subject.course;
    return new View(
        subject.edition.protocol(),
        course.ended() == null ? course.describe() : List.of(),
        course.ledger(),
        course.results());
  }

  /** A question that waits in an inbox, or null. */
  public @Nullable OpenQuestion question(String id) {
    return id.indexOf(0) >= 0
        ? null
        : Rows.first(
            rows.database.query(OpenQuestion.SELECT + "where id = ?", OpenQuestion::read, id));
  }

  /**
   * The oldest questions after a position that some roles have in an inbox, perhaps of one
   * conversation.
   */
  public List<OpenQuestion> questions(
      Inbox inbox, Roles roles, @Nullable String conversation, long after, int most) {
    var args = new ArrayList<Object>(List.of(inbox.name(), after));
    String where = "where audience = ? and held = 0 and pk > ? and " + roles.condition(args);
    if (conversation != null) {
      where += " and cell = ?";
      args.add(rows.get(conversation).key());
    }
    args.add(most);
    args.add(Rows.PAGE_BYTES);
    return rows.database.query(
        OpenQuestion.SELECT
            + "where pk in (select pk from (select pk, sum(bytes) over (order by pk) - bytes as before from ("
            + ("select pk, length(body) as bytes from questions " + where + " order by pk limit ?")
            + ") as page) as sized where before < ?) order by pk",
        OpenQuestion::read,
        args.toArray());
  }

  /**
   * Deletes those of some conversations that have ended, and says how many. Their ids are then
   * free.
   */
  public int prune(List<String> ids) {
    List<Row> ended =
        ids.stream()
            .map(rows::find)
            .filter(Objects::nonNull)
            .filter(it -> it.standing().phase().isFinal())
            .toList();
    return rows.database.transaction(connection -> {
      int count = 0;
      for (Row row : ended) {
        count += Database.update(connection, "delete from cells where pk = ?", row.key());
        Database.update(
            connection,
            "delete from entries where pk in (" + Rows.CHAIN + "select pk from chain)",
            row.lastEntry(),
            0L);
        for (String table : List.of("marks", "snapshots", "questions")) {
          Database.update(connection, "delete from " + table + " where cell = ?", row.key());
        }
        Database.update(connection, "delete from mail where receiver = ?", row.id());
      }
      return count;
    });
  }

  /** The tokens of its users. */
  public Tokens tokens() {
    return new Tokens(rows.database);
  }

  @Override
  public void close() {
    rows.database.close();
  }
}
