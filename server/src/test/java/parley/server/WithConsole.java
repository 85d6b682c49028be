package parley.server;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import parley.checker.Checker;
import parley.host.Languages;
import parley.journal.Inbox;
import parley.journal.Journal;
import parley.journal.OpenQuestion;
import parley.journal.Phase;
import parley.journal.Place;
import parley.journal.Roles;
import parley.kernel.Source;
import parley.kernel.steering.Explorable;
import parley.runtime.Parley;

/** A real server with some protocols, a tab of Chromium on its console, and ways to drive both. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class WithConsole {
  static final String OWNER = "token-of-the-owner";

  private static final String SURVEY =
      """
      input seed -> number
      decision fill($seed) -> {amount: number, sure: boolean, tags: [text; 1..2], size: 1..3} or fail once
      Survey[{%clerk}, {!Clerk},
      agent(!Clerk, %clerk) = $seed = seed() then ($form = fill($seed) or $form = none) then result(form, $form)
      ]
      """;
  private static final String HASTY =
      """
      decision quick() -> text within 1s
      Hasty[{%clerk}, {!Clerk},
      agent(!Clerk, %clerk) = ($word = quick() or $word = late) then result(word, $word)
      ]
      """;
  private static final String CROWD =
      """
      Crowd[{%%caller, %%hearer}, {!Caller, %s},
      agent(!Caller, %%caller) = hello() => agent(_, %%hearer)
      agent(_, %%hearer) = waitfor (hello() <= agent(!Caller, %%caller))
      ]
      """
          .formatted(
              IntStream.range(0, 19).mapToObj(i -> "!H" + i + ": %hearer").collect(joining(", ")));

  final Map<String, Offer> offers = new LinkedHashMap<>();
  private final List<String> requests = new ArrayList<>();
  private final List<String> errors = new CopyOnWriteArrayList<>();
  private final List<String> started = new ArrayList<>();
  private Parley parley;
  Journal journal;
  private Server server;
  private ConsoleBrowser browser;
  Page page;

  @BeforeAll
  void serve(@TempDir Path folder) throws IOException {
    parley = new Parley();
    journal = Journal.open(parley, new Place(folder.resolve("journal.db").toString()));
    for (String name :
        List.of(
            "served/refund.map",
            "clinic.map",
            "late-bid.map",
            "ping-pong.map",
            "machines/order.cm")) {
      Path file = Path.of("../examples", name);
      host(file.toFile().getName(), Files.readString(file));
    }
    host("survey.map", SURVEY);
    host("hasty.map", HASTY);
    host("crowd.map", CROWD);
    var front =
        new Front(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), null, null, null);
    server = new Server(journal, offers, front, OWNER, errors::add);
    journal.resumeAll();
    browser = new ConsoleBrowser();
    PlaywrightAssertions.setDefaultAssertionTimeout(20_000);
    page = browser.newTab();
    page.onRequest(it -> requests.add(it.url()));
    page.onPageError(errors::add);
    page.onConsoleMessage(it -> {
      if (it.text().contains("Content Security Policy")) {
        errors.add(it.text());
      }
    });
  }

  private void host(String file, String text) {
    String name = file.substring(0, file.indexOf('.'));
    Explorable protocol = Languages.compile(new Source(file, text), Map.of());
    journal.host(name, parley.setUp(protocol).otherwise(Inbox.PEOPLE));
    offers.put(name, new Offer(name, List.of(protocol), it -> Checker.of(it).check()));
  }

  @AfterAll
  void stop() {
    browser.close();
    server.close();
    journal.close();
    parley.close();
  }

  /**
   * The tests share one tab, as a new one is slow to open. Each finds it signed in as the owner.
   */
  @BeforeEach
  void reset() {
    page.unrouteAll();
    page.setViewportSize(1100, 800);
    started.stream()
        .filter(id -> !phase(id).isFinal())
        .forEach(id -> journal.cancel(id, "owner").join());
    started.clear();
    requests.clear();
    errors.clear();
    go("nowhere");
    if (!OWNER.equals(page.evaluate("sessionStorage.getItem('token')"))) {
      page.evaluate("sessionStorage.clear()");
      page.reload();
      signIn(OWNER);
    }
    assertThat(page.getByRole(AriaRole.ALERT)).containsText("no such page");
  }

  @AfterEach
  void nothingHasBrokenOrLeftTheOrigin() {
    assertThat(errors).isEmpty();
    assertThat(requests)
        .isNotEmpty()
        .allMatch(it -> it.replaceFirst("^blob:", "").startsWith(server.address() + "/"))
        .noneMatch(it -> it.contains(OWNER));
  }

  void start(String protocol, String id) {
    start(protocol, id, Map.of());
  }

  void start(String protocol, String id, Map<String, ?> inputs) {
    journal.start(protocol, id, inputs, "owner").join();
    started.add(id);
  }

  Phase phase(String id) {
    return Objects.requireNonNull(journal.archive().find(id)).phase();
  }

  OpenQuestion oldestQuestion(String id) {
    return journal.archive().questions(Inbox.PEOPLE, Roles.ALL, id, 0, 1).getFirst();
  }

  /** Answers behind the console's back. */
  void answer(String id, Object value) {
    journal.answer(oldestQuestion(id), value, "owner").join();
  }

  void signOut() {
    button("Sign out").click();
    assertThat(page.locator("h1")).hasText("Sign in");
  }

  void signIn(String token) {
    assertThat(page.getByLabel("Token")).isFocused();
    page.keyboard().press("ControlOrMeta+A");
    page.keyboard().insertText(token);
    page.keyboard().press("Enter");
  }

  void go(String route) {
    page.navigate(server.address() + "/#/" + route);
  }

  void tabTo(Locator target, String key) {
    for (int i = 0; i < 30 && !(boolean) target.evaluate("it => it.matches(':focus')"); i++) {
      page.keyboard().press(key);
    }
    assertThat(target).isFocused();
  }

  Locator button(String name) {
    return page.getByRole(
        AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  Locator panel(String title) {
    return page.getByRole(AriaRole.REGION, new Page.GetByRoleOptions().setName(title));
  }
}
