package parley.server;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.util.JavalinException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import parley.journal.Effect;
import parley.journal.Entry;
import parley.journal.Forms;
import parley.journal.Journal;
import parley.journal.Standing;
import parley.kernel.Thrown;
import parley.runtime.ThrottledLog;

/** Serves a journal over HTTP. Closing it takes no more requests, and finishes those in hand. */
public final class Server implements AutoCloseable {
  private static final Duration DRAIN = Duration.ofSeconds(5);
  private static final Map<String, String> TYPES =
      Map.of(
          "html",
          "text/html; charset=utf-8",
          "js",
          "text/javascript; charset=utf-8",
          "css",
          "text/css; charset=utf-8",
          "svg",
          "image/svg+xml",
          "json",
          "application/json");

  private final Journal journal;
  private final Front front;
  private final Consumer<String> log;
  private final Bell bell = new Bell();
  private final Spans spans = new Spans();
  private final Metrics metrics;
  private final Door door;
  private final Javalin http;
  private final AtomicInteger inHand = new AtomicInteger();
  private volatile boolean draining;

  /**
   * Starts one.
   *
   * @param offers the protocols, by the names under which the journal hosts them
   * @param log takes a line about each request that has met a bug
   * @throws IOException if it cannot listen
   */
  public Server(
      Journal journal,
      Map<String, Offer> offers,
      Front front,
      String ownerToken,
      Consumer<String> log)
      throws IOException {
    this.journal = journal;
    this.front = front;
    this.log = new ThrottledLog(log, "");
    this.metrics = new Metrics(journal);
    this.door = new Door(front, ownerToken, journal.archive().tokens());
    journal.listen(metrics).listen(spans).listen(this::ring);
    this.http = Javalin.create(config -> configure(config, routes(offers)));
    try {
      http.start();
    } catch (JavalinException e) {
      throw new IOException(
          "cannot listen on "
              + front.host()
              + ":"
              + front.address.getPort()
              + "; is the port in use?",
          e);
    }
  }

  /** Each route that needs a token, as the OpenAPI description has it. */
  private SequencedMap<String, Door.Action> routes(Map<String, Offer> offers) {
    var conversations = new ConversationsApi(journal, offers);
    var questions = new QuestionsApi(journal, offers, bell, door);
    var protocols = new ProtocolsApi(offers);
    var agents = new AgentsApi(journal);
    var routes = new LinkedHashMap<String, Door.Action>();
    routes.put(
        "GET /me",
        call ->
            call.reply(
                200,
                Forms.record(
                    "name",
                    call.name(),
                    "roles",
                    call.roles().names(),
                    "owner",
                    call.roles().isAll())));
    routes.put("GET /metrics", metrics::scrape);
    routes.put("GET /protocols", protocols::list);
    routes.put("GET /protocols/{name}", protocols::read);
    routes.put("POST /check", protocols::check);
    routes.put("POST /conversations", conversations::start);
    routes.put("GET /conversations", door.reading(conversations::list));
    routes.put("GET /conversations/{id}", conversations::read);
    routes.put(
        "GET /conversations/{id}/events",
        new EventsApi(journal.archive(), offers, bell, door)::events);
    routes.put("GET /conversations/{id}/waits", door.reading(conversations::waits));
    routes.put("GET /conversations/{id}/ledger", door.reading(conversations::ledger));
    routes.put("POST /conversations/{id}/cancel", conversations::cancel);
    routes.put("POST /conversations/{id}/retry", conversations::retry);
    routes.put("GET /questions", door.reading(questions::list));
    routes.put("POST /questions/lease", questions::lease);
    routes.put("POST /questions/{id}/answer", questions::answer);
    routes.put("GET /agents", agents::list);
    routes.put("POST /agents/{name}/messages", agents::tell);
    routes.put("GET /agents/{name}/messages", door.reading(agents::messages));
    return routes;
  }

  private void configure(JavalinConfig config, Map<String, Door.Action> routes) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    config.concurrency.useVirtualThreads = true;
    config.http.compressionStrategy = CompressionStrategy.NONE;
    config.http.prefer405over404 = true;
    config.jetty.addConnector(front::connector);
    config.routes.before(door::check);
    config.routes.get("/health", this::health);
    config.routes.get("/", http -> resource(http, "console/index.html"));
    config.routes.get(
        "/console/{file}", http -> resource(http, "console/" + http.pathParam("file")));
    config.routes.get("/openapi.json", http -> resource(http, "openapi.json"));
    routes.forEach((route, action) -> {
      String[] parts = route.split(" ", 2);
      config.routes.addHttpHandler(
          parts[0].equals("GET") ? HandlerType.GET : HandlerType.POST,
          parts[1],
          observed(route, door.guarding(action)));
    });
    config.routes.exception(Exception.class, this::refuse);
    config.routes.exception(
        HttpResponseException.class,
        (e, http) ->
            refuse(new Problem(e.getStatus(), "there is no such route; see /openapi.json"), http));
  }

  private Handler observed(String route, Handler handler) {
    return http -> {
      long start = System.nanoTime();
      var span = spans.begin(route, http);
      inHand.incrementAndGet();
      try {
        if (draining) {
          throw new Problem(503, "the server is stopping");
        }
        handler.handle(http);
      } catch (Exception e) {
        refuse(e, http);
      } finally {
        inHand.decrementAndGet();
        Spans.end(span, http.statusCode());
        metrics.served(route, http.statusCode(), System.nanoTime() - start);
      }
    };
  }

  private void refuse(Exception thrown, Context http) {
    Problem problem =
        thrown instanceof IOException
            ? new Problem(400, "the request was cut short")
            : Problem.of(thrown);
    if (problem == null) {
      log.accept("a bug in Parley has failed a request: " + Thrown.describe(thrown));
      problem = new Problem(500, "a bug in Parley; the server's log has it");
    } else if (problem.status == 401) {
      http.header("WWW-Authenticate", "Bearer");
    } else if (problem.status == 429 || problem.status == 503) {
      http.header("Retry-After", "1");
    }
    Call.reply(http, problem.status, Forms.record("error", problem.getMessage()));
  }

  private void health(Context http) {
    boolean well = !draining && journal.trouble() == null;
    Call.reply(
        http,
        well ? 200 : 503,
        Forms.record(
            "status", well ? "ok" : draining ? "draining" : "the journal cannot be written"));
  }

  private static void resource(Context http, String name) throws IOException {
    String type = TYPES.get(name.substring(name.lastIndexOf('.') + 1));
    try (InputStream in =
        type != null && name.matches("(console/)?[a-z-]+\\.[a-z]+")
            ? Server.class.getResourceAsStream(name)
            : null) {
      if (in == null || type == null) {
        throw new Problem(404, "there is no such file");
      }
      http.contentType(type).result(in.readAllBytes());
    }
  }

  private void ring(Standing standing, List<Entry> entries) {
    bell.ring(standing.id());
    if (entries.stream()
        .anyMatch(entry -> entry.effects().stream().anyMatch(Effect.Asked.class::isInstance))) {
      bell.ring(Bell.QUESTIONS);
    }
  }

  /** Its URL. */
  public String address() {
    return front.scheme() + front.host() + ":" + http.port();
  }

  @Override
  public void close() {
    draining = true;
    bell.close();
    for (long end = System.nanoTime() + DRAIN.toNanos();
        inHand.get() > 0 && System.nanoTime() - end < 0; ) {
      LockSupport.parkNanos(1_000_000);
    }
    // The last replies are written after their handlers have returned.
    LockSupport.parkNanos(50_000_000);
    http.stop();
    spans.close();
  }
}
