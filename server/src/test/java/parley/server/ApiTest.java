package parley.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parley.checker.Checker;
import parley.journal.Inbox;
import parley.journal.Journal;
import parley.journal.Place;
import parley.journal.Roles;
import parley.kernel.BadInputException;
import parley.kernel.Source;
import parley.kernel.Term;
import parley.kernel.steering.Explorable;
import parley.runtime.Json;
import parley.runtime.Parley;
import parley.runtime.Setup;
import parley.scenes.Scene;

class ApiTest {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  private static final String CLAIM =
      "{\"protocol\":\"refund\",\"id\":\"%s\",\"inputs\":{\"amount\":5,\"why\":\"<b>broken</b>\"}}";

  private final List<String> log = new CopyOnWriteArrayList<>();
  private final Parley parley = new Parley(2, log::add);
  private final Map<String, Offer> offers = new LinkedHashMap<>();
  private final HttpClient client = HttpClient.newHttpClient();
  @TempDir Path folder;
  private Journal journal;
  private Server server;

  private record Reply(int status, Term json) {
    List<Term> list(String field) {
      return json.field(field).asList();
    }

    String text(String field) {
      return json.field(field).asText();
    }
  }

  @BeforeEach
  void serve() throws IOException {
    journal = Journal.open(parley, new Place(folder.resolve("journal.db").toString()));
    host(
        "refund",
        parley.load(Path.of("../examples/served/refund.map")).mind("cashier", Inbox.WORKERS));
    host("late-bid", parley.load(Path.of("../examples/late-bid.map")));
    host("netbill", parley.load(Path.of("../examples/machines/netbill.cm")));
    journal.strobe("tutor", new Source("tutor.scm", "")).resumeAll();
    server =
        new Server(
            journal,
            offers,
            new Front(ANY_PORT, null, null, "https://parley.example.org"),
            "root",
            log::add);
  }

  private static final Map<String, Offer> CHECKED = new HashMap<>();

  private void host(String name, Setup setup) {
    journal.host(name, setup.otherwise(Inbox.PEOPLE));
    offers.put(
        name,
        CHECKED.computeIfAbsent(
            name,
            _ ->
                new Offer(
                    name, List.of((Explorable) setup.protocol()), it -> Checker.of(it).check())));
  }

  @AfterEach
  void close() {
    client.shutdownNow();
    server.close();
    journal.close();
    parley.close();
    assertThat(log).isEmpty();
  }

  private HttpRequest.Builder request(String token, String path) {
    return HttpRequest.newBuilder(URI.create(server.address() + path))
        .header("Authorization", "Bearer " + token);
  }

  private Reply send(HttpRequest.Builder request) throws Exception {
    HttpResponse<byte[]> response =
        client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    return new Reply(response.statusCode(), Json.read(response.body(), 0, response.body().length));
  }

  private Reply get(String token, String path) throws Exception {
    return send(request(token, path));
  }

  private Reply post(String token, String path, String body) throws Exception {
    return send(request(token, path).POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  private String token(String name, String... roles) {
    return journal.archive().tokens().add(name, new Roles(List.of(roles)));
  }

  private String answerPath(String token) throws Exception {
    return "/questions/"
        + get(token, "/questions").list("questions").getFirst().field("id").asText()
        + "/answer";
  }

  private String raw(String request) throws IOException {
    try (var socket =
        new Socket(InetAddress.getLoopbackAddress(), URI.create(server.address()).getPort())) {
      socket
          .getOutputStream()
          .write(request.replace("\n", "\r\n").getBytes(StandardCharsets.UTF_8));
      return new String(socket.getInputStream().readNBytes(12), StandardCharsets.UTF_8);
    }
  }

  @Test
  void aPersonApprovesAndAWorkerThatWasWaitingPays() throws Exception {
    String ann = token("ann", "refund.manager");
    var lease =
        client.sendAsync(
            request(token("till", "cashier"), "/questions/lease")
                .POST(HttpRequest.BodyPublishers.ofString("{\"wait\":30}"))
                .build(),
            HttpResponse.BodyHandlers.ofByteArray());
    assertThat(post("root", "/conversations", CLAIM.formatted("r1")).status).isEqualTo(201);
    assertThat(post("root", "/conversations", CLAIM.formatted("r1")).status).isEqualTo(200);
    assertThat(get("root", "/conversations/r1/waits").list("waits").get(1).asMap())
        .containsEntry("text", Term.of("!Manager waits for its mind to answer approve"))
        .containsEntry("line", Term.of(17));

    String path = answerPath(ann);
    assertThat(post(ann, path, "{\"value\":\"maybe\"}").status).isEqualTo(400);
    assertThat(post(ann, path, "{\"value\":\"yes\",\"args\":[500,\"<b>broken</b>\"]}").status)
        .isEqualTo(409);
    assertThat(post(ann, path, "{\"value\":\"yes\",\"args\":[5,\"<b>broken</b>\"]}").status)
        .isEqualTo(200);
    assertThat(post(ann, path, "{\"value\":\"no\"}").status).isEqualTo(409);

    byte[] leased = lease.get().body();
    String id =
        Json.read(leased, 0, leased.length)
            .field("questions")
            .asList()
            .getFirst()
            .field("id")
            .asText();
    assertThat(post(ann, "/questions/" + id + "/answer", "{\"value\":\"mine\"}").status)
        .isEqualTo(403);
    assertThat(post("root", "/questions/" + id + "/answer", "{\"value\":\"paid\"}").text("status"))
        .isEqualTo("done");
    assertThat(get("root", "/conversations/r1").json.field("results"))
        .hasToString("{receipt: \"paid\"}");
    assertThat(
            get("root", "/conversations/r1/events")
                .list("events")
                .get(1)
                .field("event")
                .field("by")
                .asText())
        .isEqualTo("ann");
  }

  @Test
  void aParticipantSeesOnlyItsOwnPart() throws Exception {
    String till = token("till", "refund.cashier");
    post("root", "/conversations", CLAIM.formatted("r1"));
    post("root", "/conversations", "{\"protocol\":\"netbill\",\"id\":\"n1\"}");
    assertThat(get(till, "/questions").list("questions")).isEmpty();
    post("root", answerPath("root"), "{\"value\":\"no\"}");
    for (String path : List.of("", "/events", "/waits", "/ledger")) {
      assertThat(get(till, "/conversations/r1" + path).json.toString())
          .doesNotContain("broken", "owner");
      assertThat(get(till, "/conversations/n1" + path).status).isEqualTo(404);
    }
    assertThat(get(till, "/conversations/r1/events").json.toString()).contains("ruling(no, 5)");
    assertThat(get(till, "/conversations").list("conversations")).hasSize(1);
    assertThat(get(till, "/conversations?protocol=netbill").list("conversations")).isEmpty();
    assertThat(get(till, "/protocols").list("protocols")).hasSize(1);
    assertThat(get(till, "/conversations/@tutor/events").status).isEqualTo(404);
    for (String path :
        List.of(
            "/conversations", "/conversations/r1/cancel", "/conversations/r1/retry", "/check")) {
      assertThat(post(till, path, "{}").status).isEqualTo(403);
    }
    journal.archive().tokens().revoke("till");
    assertThat(get(till, "/me").status).isEqualTo(401);
  }

  @Test
  void aRoleOfAChildSceneIsNotTheRoleOfThatNameAboveIt() throws Exception {
    Setup vet =
        parley
            .setUp(
                Scene.compile(
                    new Source(
                        "vet.map",
                        """
                        decision refer() -> text
                        Vet[{%boss, %applicant}, {!Ref, !HR},
                        agent(!HR, %applicant) = cap(90) => agent(!Ref, %boss) then $v = refer() then result(vet, $v)
                        agent(!Ref, %boss) = waitfor (cap(_) <= agent(!HR, %applicant))]
                        """)))
            .otherwise(Inbox.PEOPLE);
    Setup hire =
        parley
            .setUp(
                Scene.compile(
                    new Source(
                        "hire.map",
                        """
                        decision vet() -> text or fail
                        Hire[{%boss, %applicant}, {!Boss, !App}, agent(!App, %applicant) = e
                        agent(!Boss, %boss) = ($v = vet() or $v = none) then result(v, $v)]
                        """)))
            .mind("vet", vet);
    journal.host("hire", hire);
    offers.put(
        "hire",
        new Offer(
            "hire",
            List.of((Explorable) hire.protocol(), (Explorable) vet.protocol()),
            it -> Checker.of(it).check()));
    post("root", "/conversations", "{\"protocol\":\"hire\",\"id\":\"h\"}");
    String outer = token("bob", "applicant");
    String inner = token("hr", "Vet/applicant");
    assertThat(get(outer, "/conversations/h/events").list("events")).isEmpty();
    assertThat(get(outer, "/questions").list("questions")).isEmpty();
    assertThat(post(outer, answerPath(inner), "{\"value\":\"yes\"}").status).isEqualTo(403);
    assertThat(get(inner, "/conversations/h/events").json.toString()).contains("cap(90)");
  }

  @Test
  void aWorkerThatHasHungUpOrLostItsTokenTakesNoQuestion() throws Exception {
    String lease =
        "POST /questions/lease HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: 11\r\n\r\n{\"wait\":30}";
    int port = URI.create(server.address()).getPort();
    try (var leaving = new Socket(InetAddress.getLoopbackAddress(), port);
        var revoked = new Socket(InetAddress.getLoopbackAddress(), port)) {
      leaving.getOutputStream().write(lease.formatted("root").getBytes(StandardCharsets.UTF_8));
      revoked
          .getOutputStream()
          .write(lease.formatted(token("till", "cashier")).getBytes(StandardCharsets.UTF_8));
      Thread.sleep(500);
      leaving.shutdownOutput();
      journal.archive().tokens().revoke("till");
      post("root", "/conversations", CLAIM.formatted("r1"));
      post("root", answerPath("root"), "{\"value\":\"yes\"}");
      assertThat(new String(revoked.getInputStream().readNBytes(12), StandardCharsets.UTF_8))
          .endsWith("401");
      assertThat(new String(leaving.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
          .doesNotContain("pay");
    }
    assertThat(post("root", "/questions/lease", "{}").list("questions")).hasSize(1);
  }

  @Test
  void anActionAfterItsDeadlineIsTurnedDown() throws Exception {
    host(
        "due",
        parley.load(
            Files.writeString(
                folder.resolve("due.cm"),
                """
                machine Due
                roles buyer, seller
                turns ordered
                let d = C(seller, buyer, shipped) within 300ms
                order(buyer, $price: 1..1000) : not ordered(_) => ordered($price) & d
                ship(seller) : ordered(_) & not breached(d) => shipped
                """)));
    post("root", "/conversations", "{\"protocol\":\"due\",\"id\":\"d\"}");
    assertThat(
            get("root", "/questions")
                .list("questions")
                .getFirst()
                .field("schema")
                .field("blanks")
                .toString())
        .contains("maximum: 1000");
    assertThat(get("root", "/conversations/d/waits").list("waits").getLast().field("line"))
        .isEqualTo(Term.of(5));
    assertThat(post("root", answerPath("root"), "{\"value\":{\"order\":[30]}}").status)
        .isEqualTo(200);
    Thread.sleep(350);
    Reply late = post("root", answerPath("root"), "{\"value\":\"ship\"}");
    assertThat(late.status + " " + late.text("error")).startsWith("409 that action is turned down");
  }

  @Test
  void everyRouteThatIsDescribedExistsAndNeedsAToken() throws Exception {
    Map<String, Term> paths = get("", "/openapi.json").json.field("paths").asMap();
    assertThat(paths).hasSizeGreaterThan(15);
    for (var path : paths.entrySet()) {
      for (String method : path.getValue().asMap().keySet()) {
        var request =
            request("wrong", path.getKey().replaceAll("\\{\\w+}", "x"))
                .method(method.toUpperCase(Locale.ROOT), HttpRequest.BodyPublishers.noBody());
        assertThat(send(request).status)
            .as(method + path.getKey())
            .isEqualTo(path.getKey().equals("/health") ? 200 : 401);
      }
    }
  }

  @Test
  void foreignHostsAndOriginsAreRefused() throws Exception {
    String get = "GET /me HTTP/1.1\nAuthorization: Bearer root\nHost: %s\n%s\n";
    assertThat(raw(get.formatted("localhost:1", ""))).endsWith("200");
    assertThat(raw(get.formatted("parley.example.org", "Origin: https://parley.example.org\n")))
        .endsWith("200");
    assertThat(raw(get.formatted("evil.example", ""))).endsWith("403");
    assertThat(raw(get.formatted("localhost:1", "Origin: http://localhost:2\n"))).endsWith("403");
    assertThatThrownBy(() -> new Front(new InetSocketAddress(0), null, null, null))
        .hasMessageContaining("in the clear");
  }

  @Test
  void aBadRequestSaysWhatIsWrongAndStartsNothing() throws Exception {
    Map.of(
            "{\"protocol\":\"refund\",\"minds\":{\"cashier\":\"exec:id\"}}",
                "400 there is no field \"minds\"",
            "{\"protocol\":\"refnd\"}", "404 there is no protocol \"refnd\"; did you mean refund?",
            "{\"protocol\":\"late-bid\"}", "422 the protocol late-bid is refused",
            "{\"protocol\":\"refund\"}", "400 the input amount has no value",
            "{\"protocol\":\"netbill\",\"id\":\"@tutor\"}", "400 an id is up to 200 letters",
            "{\"protocol\":7}", "400 in the field protocol, 7 is not text",
            "[", "400 it is not JSON")
        .forEach((body, expected) -> {
          Reply reply = assertDoesNotThrow(() -> post("root", "/conversations", body));
          assertThat(reply.status + " " + reply.text("error")).startsWith(expected);
        });
    assertThat(
            raw(
                "POST /conversations HTTP/1.1\nAuthorization: Bearer root\nHost: localhost\nContent-Length: 5000000\n\n{"))
        .endsWith("413");
    assertThat(get("root", "/conversations?limit=0").status).isEqualTo(400);
    assertThat(get("root", "/conversations?protocol=refund").list("conversations")).isEmpty();
  }

  @Test
  void eventsAreFollowedFromAnyPointUntilTheEnd() throws Exception {
    post("root", "/conversations", CLAIM.formatted("r1"));
    HttpResponse<Stream<String>> stream =
        client.send(
            request("root", "/conversations/r1/events")
                .header("Accept", "text/event-stream")
                .header("Last-Event-ID", "1")
                .build(),
            HttpResponse.BodyHandlers.ofLines());
    assertThat(post("root", "/conversations/r1/cancel", "").text("status")).isEqualTo("cancelled");
    assertThat(stream.body().filter(line -> line.matches("(id|event): .*")))
        .containsExactly("event: status", "id: 2", "event: status");
    assertThat(get("root", "/questions").list("questions")).isEmpty();
  }

  @Test
  void aClientThatStopsReadingHoldsNothingUp() throws Exception {
    journal
        .tell(
            "tutor", "ann", "assertion", List.of(Term.of("(define big (make-string 500000 #\\x))")))
        .join();
    try (var socket =
        new Socket(InetAddress.getLoopbackAddress(), URI.create(server.address()).getPort())) {
      socket
          .getOutputStream()
          .write(
              "GET /conversations/@tutor/events HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer root\r\nAccept: text/event-stream\r\n\r\n"
                  .getBytes(StandardCharsets.UTF_8));
      for (int i = 0; i < 40; i++) {
        assertThat(journal.tell("tutor", "ann", "request", List.of(Term.of("big"))).join())
            .hasSize(1);
      }
      assertThat(post("root", "/conversations", CLAIM.formatted("r1")).status).isEqualTo(201);
    }
  }

  @Test
  void aMachineHasALedgerAndAnAgentKnowsWhoSpeaks() throws Exception {
    post("root", "/conversations", "{\"protocol\":\"netbill\",\"id\":\"n1\"}");
    String merchant = token("shop", "merchant", "@tutor");
    post(merchant, answerPath(merchant), "{\"value\":\"sendQuote\"}");
    assertThat(
            get(merchant, "/conversations/n1/ledger")
                .list("ledger")
                .getFirst()
                .field("debtor")
                .asText())
        .isEqualTo("merchant");

    post(
        merchant,
        "/agents/tutor/messages",
        "{\"performative\":\"assertion\",\"args\":[\"(define x 1)\"]}");
    String ask = "{\"performative\":\"request\",\"args\":[\"x\"]}";
    assertThat(
            post(merchant, "/agents/tutor/messages", ask)
                .list("messages")
                .getFirst()
                .field("text")
                .asText())
        .isEqualTo("answer(1)");
    assertThat(
            post("root", "/agents/tutor/messages", ask)
                .list("messages")
                .getFirst()
                .field("text")
                .asText())
        .isEqualTo("answer(undefined)");
    assertThat(get(merchant, "/agents/tutor/messages").list("messages")).hasSize(2);
    assertThat(post(token("bo", "customer"), "/agents/tutor/messages", ask).status).isEqualTo(404);
  }

  @Test
  void metricsCountWhatHasHappened() throws Exception {
    post("root", "/conversations", CLAIM.formatted("r1"));
    assertThat(
            client
                .send(request("root", "/metrics").build(), HttpResponse.BodyHandlers.ofString())
                .body())
        .contains(
            "parley_questions_total 1.0",
            "parley_requests_seconds_count{route=\"POST /conversations\",status=\"201\"} 1",
            "parley_journal_up 1.0");
  }

  @Test
  void withACertificateItSpeaksTls() throws Exception {
    Path certificate = folder.resolve("cert.pem");
    Path key = folder.resolve("key.pem");
    String make =
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=t -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem";
    assertThat(new ProcessBuilder(make.split(" ", -1)).directory(folder.toFile()).start().waitFor())
        .isZero();
    KeyStore trusted = KeyStore.getInstance("PKCS12");
    trusted.load(null, null);
    try (var in = Files.newInputStream(certificate)) {
      trusted.setCertificateEntry(
          "t", CertificateFactory.getInstance("X.509").generateCertificate(in));
    }
    var trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(trusted);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    try (var secure =
            new Server(
                journal, offers, new Front(ANY_PORT, certificate, key, null), "root", log::add);
        var https = HttpClient.newBuilder().sslContext(context).build()) {
      var me =
          HttpRequest.newBuilder(URI.create(secure.address() + "/me"))
              .header("Authorization", "Bearer root")
              .build();
      assertThat(secure.address()).startsWith("https://");
      assertThat(https.send(me, HttpResponse.BodyHandlers.ofString()).body()).contains("owner");
    }
    assertThatThrownBy(() -> new Front(ANY_PORT, key, certificate, null))
        .isInstanceOf(BadInputException.class);
  }
}
