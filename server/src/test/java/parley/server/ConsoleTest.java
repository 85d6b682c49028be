package parley.server;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import parley.journal.Forms;
import parley.journal.Journal;
import parley.journal.Roles;
import parley.runtime.Json;

/** The console in Chromium, against a real server. */
class ConsoleTest extends WithConsole {
  private static final String MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";

  @Test
  void signsInWithAGoodTokenOnlyAndForgetsIt() {
    go("protocols");
    signOut();
    assertThat(page.evaluate("sessionStorage.length")).isEqualTo(0);
    signIn("wrong");
    assertThat(page.getByRole(AriaRole.ALERT)).containsText("does not know this token");
    signIn(OWNER);
    assertThat(page.locator("h1")).hasText("Protocols");
    assertThat(page.evaluate("document.cookie + localStorage.length")).isEqualTo("0");
  }

  @Test
  void searchesAndFiltersAndKeepsBothInTheAddress() {
    start("clinic", "find-1");
    start("clinic", "find-2");
    start("order", "find-3");
    start("clinic", "other");
    journal.cancel("find-2", "owner").join();
    go("conversations");
    Locator ids = page.locator("tbody a");
    page.getByLabel("Search").fill("find-");
    assertThat(ids).hasText(new String[] {"find-3", "find-2", "find-1"});
    page.getByLabel("Protocol").selectOption("clinic");
    assertThat(ids).hasText(new String[] {"find-2", "find-1"});
    page.getByLabel("Status").selectOption("cancelled");
    assertThat(ids).hasText(new String[] {"find-2"});
    ids.click();
    assertThat(page.locator("h1")).hasText("find-2");
    page.goBack();
    assertThat(ids).hasText(new String[] {"find-2"});
    assertThat(page.getByLabel("Search")).hasValue("find-");
  }

  @Test
  void aParticipantAnswersItsOwnPartByKeyboardAlone() {
    start("refund", "claim", Map.of("amount", 120, "why", "It leaks."));
    start("clinic", "unseen");
    go("conversations");
    signOut();
    signIn(journal.archive().tokens().add("approver", new Roles(List.of("refund.manager"))));
    assertThat(page.locator("tbody")).containsText("claim");
    assertThat(page.getByText("Start a conversation")).hasCount(0);
    assertThat(page.getByText("Editor")).isHidden();

    tabTo(page.getByText("Skip to the content"), "Shift+Tab");
    page.keyboard().press("Enter");
    assertThat(page.locator("main")).isFocused();
    tabTo(page.locator("nav").getByText("Inbox"), "Shift+Tab");
    page.keyboard().press("Enter");
    Locator card = page.locator("article");
    assertThat(card)
        .containsText(Pattern.compile("due in 7 days.*Is this claim to be paid.*It leaks"));
    tabTo(page.getByLabel("yes"), "Tab");
    page.keyboard().press("ArrowDown");
    page.keyboard().press("Enter");
    assertThat(card.getByText("Answered: no")).isFocused();

    go("conversations/claim");
    assertThat(panel("Sequence chart")).containsText("ruling(no, 120)");
    assertThat(panel("Sequence chart")).not().containsText("refused()");
    signOut();
    signIn(OWNER);
    assertThat(panel("Sequence chart")).containsText("approve: no · by approver");
  }

  @Test
  void followsAConversationAndCancelsItOnceThatIsConfirmed() {
    start("clinic", "visit");
    go("conversations/visit");
    Locator doctor = panel("Who waits for what").locator("li").last();
    assertThat(doctor)
        .containsText(Pattern.compile("!Doc waits.*\\$slot = findSlot.*clinic.map:19.*since "));
    answer("visit", "monday");
    assertThat(page.locator(".step.message"))
        .hasText(new String[] {"ask(visit)", "booked(monday)"});
    assertThat(doctor).containsText("clinic.map:21");

    button("Cancel…").click();
    assertThat(button("Keep it")).isFocused();
    page.keyboard().press("Enter");
    assertThat(page.locator(".heading .badge")).hasText("waiting");
    button("Cancel…").click();
    button("Cancel it").click();
    assertThat(page.locator(".heading .badge")).hasText("cancelled");
    assertThat(page.locator("h1")).isFocused();
  }

  @Test
  void goesOnFromTheLastEntryAfterACut() {
    start("clinic", "cut");
    var resumedFrom = new ArrayList<String>();
    page.route(
        "**/events",
        route -> {
          resumedFrom.add(route.request().headerValue("Last-Event-ID"));
          if (resumedFrom.size() > 1) {
            route.resume();
            return;
          }
          route.fulfill(
              new Route.FulfillOptions()
                  .setContentType("text/event-stream")
                  .setBody(
                      """
                      id: 1
                      data: {"time":0,"effects":[{"kind":"message","from":"Pat","to":"Doc","text":"before()"}]}

                      id: 2
                      data: {"ti\
                      """));
        });
    answer("cut", "friday");
    go("conversations/cut");
    assertThat(page.locator(".step.message")).hasText(new String[] {"before()", "booked(friday)"});
    assertThat(resumedFrom).containsExactly("0", "1");
    assertThat(page.locator("#trouble")).isEmpty();
  }

  @Test
  void capsALongChartAndAWideOne() {
    start("ping-pong", "long");
    start("crowd", "wide");
    go("conversations/long");
    assertThat(panel("Sequence chart")).containsText("Steps 1,804 to 2,003 of 2,003.");
    assertThat(page.locator(".step")).hasCount(200);
    button("First").click();
    assertThat(page.locator(".step.message").first()).hasText("ping(1000)");
    go("conversations/wide");
    assertThat(panel("Sequence chart")).containsText("Of 20 agents, 9 share the last lane.");
    assertThat(page.locator(".heads g")).hasCount(12);
  }

  @Test
  void makesFormsFromSchemasAndKeepsEveryDigit() {
    go("start?protocol=survey");
    page.getByLabel("seed").fill("9007199254740993");
    button("Start").click();
    assertThat(page.locator("article dd")).hasText("9007199254740993");
    page.getByLabel("amount").fill("0.12345678901234567890123");
    page.getByLabel("Item 1").fill("first");
    button("Add an item").click();
    page.keyboard().type("second");
    assertThat(button("Add an item")).isDisabled();
    page.getByLabel("size").fill("4");
    button("Answer").click();
    assertThat(page.locator("article .error").first()).hasText("sure: choose one.");
    page.getByLabel("true").check();
    button("Answer").click();
    assertThat(page.locator("article .error").first()).containsText("1..3");
    page.getByLabel("size").fill("3");
    assertThat(page.waitForRequest("**/answer", () -> button("Answer").click()).postData())
        .contains("\"args\":[9007199254740993]");
    assertThat(panel("Outcome"))
        .containsText(
            "{\"amount\": 0.12345678901234567890123, \"size\": 3, \"sure\": true, \"tags\": [\"first\", \"second\"]}");
  }

  @Test
  void retriesAParkedQuestionAndFailsIt() {
    start("survey", "parked", Map.of("seed", 1));
    answer("parked", new Journal.Broken("the diary is locked"));
    go("conversations/parked");
    assertThat(page.locator("article .notice")).containsText("the diary is locked");
    button("Retry").click();
    assertThat(page.locator(".heading .badge")).hasText("waiting");
    button("Fail…").click();
    page.keyboard().type("no slot");
    page.keyboard().press("Enter");
    assertThat(panel("Outcome").locator("dd")).hasText("none");
    assertThat(panel("Sequence chart")).containsText("fill failed (no slot) · by owner");
  }

  @Test
  void aRefreshLeavesADraftAloneAndALateAnswerIsRefused() {
    start("clinic", "above");
    start("clinic", "typed");
    answer("typed", "monday");
    go("inbox");
    Locator cards = page.locator("article");
    Locator draft = cards.nth(1).getByRole(AriaRole.TEXTBOX);
    draft.pressSequentially("A cou");
    double top = draft.boundingBox().y;

    journal.cancel("above", "owner").join();
    answer("typed", "A rash.");
    assertThat(cards)
        .containsText(new String[] {"no longer open", "no longer open", "chooseSpecialist"});
    page.keyboard().type("gh.");
    assertThat(draft).hasValue("A cough.");
    assertThat(draft.boundingBox().y).isEqualTo(top);

    assertThat(
            page.waitForResponse("**/answer", () -> page.keyboard().press("Control+Enter"))
                .status())
        .isEqualTo(409);
    assertThat(cards.nth(1).getByRole(AriaRole.ALERT)).not().isEmpty();
    assertThat(draft).hasValue("A cough.");
  }

  @Test
  void anAnswerAfterTheDeadlineIsRefused() {
    start("hasty", "late");
    // The inbox goes on seeing the question, as one that has yet to refresh would.
    byte[] before = Json.line(Forms.record("questions", List.of(Forms.of(oldestQuestion("late")))));
    page.route(
        "**/questions", route -> route.fulfill(new Route.FulfillOptions().setBodyBytes(before)));
    go("inbox");
    page.getByLabel("Your answer").fill("slow");
    page.waitForCondition(() -> phase("late").isFinal());
    assertThat(page.waitForResponse("**/answer", () -> button("Answer").click()).status())
        .isEqualTo(409);
    assertThat(page.getByRole(AriaRole.ALERT)).not().isEmpty();
    go("conversations/late");
    assertThat(panel("Outcome").locator("dd")).hasText("late");
  }

  @Test
  void takesTheTurnsOfAMachineAndShowsItsLedger() {
    start("order", "sale");
    go("conversations/sale");
    assertThat(panel("Who waits for what")).containsText("!buyer");
    page.getByLabel("order($order)").check();
    page.getByRole(AriaRole.TEXTBOX).fill("kettle");
    page.keyboard().press("Enter");
    page.getByLabel("confirm(kettle)").check();
    page.keyboard().press("Enter");
    assertThat(panel("Ledger"))
        .containsText(
            Pattern.compile(
                "!seller owes !buyer delivered\\(kettle\\).*conditional.*by confirm\\(kettle\\)"));
  }

  @Test
  void showsEachProtocolWithItsVerdictAndPictures() {
    go("protocols");
    assertThat(page.locator("tbody tr")).hasCount(offers.size());
    page.getByText("late-bid").click();
    assertThat(panel("Verdict").locator(".badge")).hasText("faulty");
    assertDrawn("Counterexample");
    assertDrawn("Diagram");
    button("Line 16").click();
    assertThat(page.locator(".source li:focus")).containsText("waitfor (thanks()");
  }

  @Test
  void theEditorChecksAsYouTypeAndIgnoresAStaleReply() {
    go("editor");
    Locator source = page.getByLabel("Source");
    Locator verdict = panel("Verdict").locator(".badge");
    assertThat(verdict).hasText("ok");
    assertDrawn("Diagram");

    var held = new ArrayList<Route>();
    page.route("**/check", held::add);
    String sample = source.inputValue();
    source.fill("Broken[");
    page.waitForCondition(() -> held.size() == 1);
    source.fill(sample.replaceFirst(" +or reply.*\n", ""));
    held.getFirst().resume();
    page.waitForCondition(() -> held.size() == 2);
    assertThat(verdict).hasText("ok");
    held.getLast().resume();
    assertThat(verdict).hasText("faulty");
    assertDrawn("Counterexample");

    button("Line 8").click();
    assertThat(source).isFocused();
    assertThat((String) source.evaluate("it => it.value.slice(it.selectionStart)"))
        .startsWith("waitfor (\n");
  }

  @Test
  void markupStaysTextAndNoPageOverflowsAPhone() {
    String id = "w".repeat(120);
    start("refund", id, Map.of("amount", 1, "why", MARKUP + "w".repeat(150)));
    start("crowd", "throng");
    page.setViewportSize(375, 700);
    go("inbox");
    assertFits("inbox", "dd", MARKUP);
    assertFits("conversations", "tbody a", id);
    assertFits("conversations/" + id, ".step.message", MARKUP);
    assertFits("conversations/throng", ".heads", "others");
    assertFits("start?protocol=refund", "label", "amount");
    assertFits("protocols", "tbody a", "refund");
    assertFits("protocols/refund", ".source", "Refund[");
    assertFits("editor?from=late-bid", ".diagnostics", "stuck");
  }

  private void assertFits(String route, String selector, String text) {
    go(route);
    assertThat(page.locator(selector)).containsText(new String[] {text});
    assertThat(page.locator("main b, main img[src=x]")).hasCount(0);
    assertThat((int) page.evaluate("document.documentElement.scrollWidth"))
        .as(route)
        .isLessThanOrEqualTo(375);
  }

  private void assertDrawn(String title) {
    Locator image = panel(title).locator("img");
    assertThat(image).hasJSProperty("complete", true);
    assertThat((int) image.evaluate("it => it.naturalWidth")).isPositive();
  }
}
