package parley.aide;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parley.host.Library;
import parley.kernel.AgentName;
import parley.kernel.Bool;
import parley.kernel.Int;
import parley.kernel.Source;
import parley.kernel.Status;
import parley.kernel.Text;
import parley.runtime.Conversation;
import parley.runtime.Outcome;
import parley.runtime.Parley;
import parley.runtime.Setup;
import parley.scenes.Scene;

/** Scenes whose minds, or whole roles, are on the network. */
class ScenesTest {
  private static final Path CONTRACT_NET = Path.of("../examples/contract-net.map");

  @AutoClose private final Town town = new Town();
  private final Network network = town.network().patience(Duration.ofSeconds(1));
  private final Parley parley = town.keep(new Parley(1, town.log::add));

  private static Scene scene(String text) {
    return Scene.compile(new Source("test.map", text));
  }

  private Setup outside(Scene scene, String... agents) throws IOException {
    return network
        .embassy("S")
        .setUp(
            parley,
            scene,
            Stream.of(agents)
                .collect(Collectors.toMap(AgentName::new, it -> it.toLowerCase(Locale.ROOT))));
  }

  @Test
  void aMindIsAnAgent() throws Exception {
    Puppet bob = town.agent("bob", "standard");
    var seen = new CopyOnWriteArrayList<String>();
    Conversation conversation =
        parley
            .load(CONTRACT_NET)
            .mind("bidder", network.embassy("S").mind("bob"))
            .watch(it -> seen.add(it.toString()))
            .start();
    assertThat(bob.hear("7")).isEqualTo("9 S/Ann quote(paint)");
    assertThat(bob.say("17 fail").hear("7")).isEqualTo("9 S/Bo quote(paint)");
    assertThat(bob.say("17 9").hear("7")).isEqualTo("9 S/Cy quote(paint)");
    assertThat(bob.say("17 3").hear("7")).isEqualTo("9 S/Bo quote(paint)");
    bob.say("17 2");
    assertThat(conversation.await().isDone()).isTrue();
    assertThat(seen).contains("!Ann -> !Manager  refuse()", "!Manager -> !Bo  accept()");
  }

  @Test
  void aMindThatIsNowhereBreaksAndIsNotFail() throws Exception {
    Outcome outcome =
        parley
            .load(CONTRACT_NET)
            .mind("bidder", network.embassy("S").mind("nobody"))
            .start()
            .await();
    assertThat(outcome.status()).isEqualTo(Status.ERROR);
    assertThat(outcome.reason()).contains("no agent of that name");
  }

  @Test
  void anOutsideBidderIsHeldToItsRole() throws Exception {
    Puppet ann = town.agent("ann");
    Puppet eve = town.agent("eve");
    Conversation conversation =
        outside(Scene.compile(Library.read(CONTRACT_NET)), "Ann").mind("bidder", _ -> 3).start();
    assertThat(ann.hear("next")).isEqualTo("tell S/Manager cfp(paint)");
    for (String wrong :
        List.of(
            "Manager done()",
            "Manager propose(4)",
            "Bo propose(1)",
            "Manager propose(1, 2)",
            "Manager 5 + 5")) {
      assertThat(ann.say("tell S/" + wrong).hear("next"))
          .as(wrong)
          .contains(
              "rejected(S",
              "it may send propose(1) to Manager or propose(2) to Manager or propose(3) to Manager or refuse() to Manager");
    }
    assertThat(eve.hear("ask S/Manager 30 propose(1)")).contains("eve plays no part");
    assertThat(ann.hear("ask S/Manager 30 propose(1)")).isEqualTo("answer ok");
    assertThat(ann.hear("next")).isEqualTo("tell S/Manager accept()");
    assertThat(ann.hear("ask S 30 propose(1)")).contains("it may send done() to Manager");
    ann.say("tell S done");
    assertThat(conversation.await()).returns(true, Outcome::isDone).returns(10L, Outcome::messages);
  }

  @Test
  void anOutsideManagerBroadcastsAndMustAcceptTheLowest() throws Exception {
    Puppet manager = town.agent("manager");
    Conversation conversation =
        outside(Scene.compile(Library.read(CONTRACT_NET), Map.of("bidder", 2)), "Manager")
            .mind("bidder", it -> it.agent().equals("bidder1") ? 3 : 2)
            .start();
    assertThat(manager.hear("ask S/bidder1 30 cfp(paint)"))
        .contains("it may send cfp(paint) to bidder");
    manager.say("tell S/bidder cfp(paint)");
    assertThat(List.of(manager.hear("next"), manager.hear("next")))
        .containsExactlyInAnyOrder("tell S/bidder1 propose(3)", "tell S/bidder2 propose(2)");
    assertThat(manager.hear("ask S/bidder2 30 reject()"))
        .contains("it may send reject() to bidder1\"");
    assertThat(manager.say("tell S/bidder1 reject()").say("tell S/bidder2 accept()").hear("next"))
        .isEqualTo("tell S/bidder2 done()");
    assertThat(conversation.await().isDone()).isTrue();
  }

  @Test
  void unknownDecisionsAreHeldToWhatTheMessagesShow() throws Exception {
    Puppet a = town.agent("a");
    Conversation conversation =
        outside(
                scene(
                    """
                    decision pick() -> number
                    decision word() -> text
                    T[{%a, %b}, {!A, !B},
                    agent(!A, %a) = $n = pick() then $w = word() then
                      (gt($n, 10) then big($w) => agent(!B, %b) or small($w) => agent(!B, %b)) then
                      $m = add($n, 1) then next($m) => agent(!B, %b) then again($n, $w) => agent(!B, %b) then result(n, $n)
                    agent(!B, %b) = waitfor (big(_) <= agent(_, _) or small(_) <= agent(_, _)) then
                      waitfor (next(_) <= agent(_, _)) then waitfor (again(_, $w) <= agent(_, _)) then result(w, $w)]
                    """),
                "A")
            .start();
    assertThat(a.hear("ask S 30 big(1)")).contains("rejected", "big(<text>) to B");
    assertThat(a.hear("ask S 30 big(hi)")).isEqualTo("answer ok");
    assertThat(a.hear("ask S 30 next(11)")).contains("rejected");
    assertThat(a.hear("ask S 30 next(21)")).isEqualTo("answer ok");
    assertThat(a.hear("ask S 30 again(21, hi)")).contains("rejected");
    assertThat(a.hear("ask S 30 again(20, ho)")).contains("rejected");
    assertThat(a.hear("ask S 30 again(20, hi)")).isEqualTo("answer ok");
    assertThat(conversation.await().results())
        .isEqualTo(Map.of("n", Int.of(20), "w", new Text("hi")));
  }

  @Test
  void aTimeoutMayCrossAMessageThatIsOnItsWay() throws Exception {
    Puppet a = town.agent("a");
    Conversation conversation =
        outside(
                scene(
                    """
                    ignore hello
                    T[{%a, %b}, {!A, !B},
                    agent(!A, %a) = waitfor (hello() <= agent(_, _) then hi() => agent(!B, %b)) timeout 1s (late() => agent(!B, %b))
                    agent(!B, %b) = hello() => agent(!A, %a) then waitfor (hi() <= agent(_, _) or late() <= agent(_, _) then result(late, true))]
                    """),
                "A")
            .start();
    assertThat(a.hear("next")).isEqualTo("tell S/B hello()");
    a.say("tell S late()");
    assertThat(conversation.await().results()).containsKey("late");
  }

  @Test
  void anOutsideServerEndsWhenNothingElseCanMove() throws Exception {
    Puppet a = town.agent("a");
    Conversation conversation =
        outside(
                scene(
                    """
                    T[{%a, %b}, {!A, !B},
                    agent(!A, %a) = agent(serve)
                    agent(!A, %a, serve) = waitfor (ping() <= agent(_, _) then pong() => agent(!B, %b) then agent(serve)) timeout idle (closing() => agent(!B, %b))
                    agent(!B, %b) = ping() => agent(!A, %a) then waitfor (pong() <= agent(_, _)) then waitfor (closing() <= agent(_, _))]
                    """),
                "A")
            .start();
    assertThat(a.hear("next")).isEqualTo("tell S/B ping()");
    assertThat(a.hear("ask S 30 closing()")).contains("it may send pong() to B\"");
    assertThat(a.hear("ask S 30 pong()")).isEqualTo("answer ok");
    assertThat(a.hear("ask S 30 closing()")).isEqualTo("answer ok");
    assertThat(conversation.await().isDone()).isTrue();
  }

  private Conversation sender(String declaration, String body) throws IOException {
    return outside(
            scene(
                declaration
                    + "\nT[{%a, %b}, {!A, !B}, agent(!A, %a) = "
                    + body
                    + " then m($x) => agent(!B, %b)\n"
                    + "agent(!B, %b) = waitfor (m($x) <= agent(_, _) then result(x, $x))]"),
            "A")
        .start();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "text | concat(\"Dear \", $n) | \"Dear Bob\"",
        "number | div($n, 100) | 47.11",
        "[text] | append($n, z) | [\"a\", \"b\", z]",
        "[{x, y, z}; 1..10] | size($n) | 7",
        "{a: {p, q, r}, b: {p, q, r}, c: {p, q, r}, d: {p, q, r}, e: {p, q, r}, f: {p, q, r}, g: {p, q, r}, h: {p, q, r}, i: {p, q, r}, j: {p, q, r}, k: boolean} | get($n, j) | q"
      })
  void whatADecisionCanLeadToIsAllowed(String type, String expression, String value)
      throws Exception {
    Puppet a = town.agent("a");
    Conversation conversation =
        sender("decision p() -> " + type, "$n = p() then $x = " + expression);
    assertThat(a.hear("ask S 30 m(" + value + ")")).isEqualTo("answer ok");
    assertThat(conversation.await().result("x")).hasToString(value);
  }

  @Test
  void aLongComputationIsFollowed() throws Exception {
    Puppet a = town.agent("a");
    Conversation conversation =
        sender("", "$all = range(1, 50000) then (for $i in $all lt(0, $i)) then $x = size($all)");
    assertThat(a.hear("ask S 30 m(1)")).contains("it may send m(50000)");
    a.say("tell S m(50000)");
    assertThat(conversation.await().isDone()).isTrue();
  }

  @Test
  void theBranchesOfAWideParAreNotTriedInEveryOrder() throws Exception {
    Puppet a = town.agent("a");
    Scene wide =
        Scene.compile(
            new Source(
                "wide.map",
                """
                decision job($w) -> 1..3
                T[{%a, %w}, {!A, !W: %w},
                agent(!A, %a) = $all = members(%w) then
                  (for $w in $all par ($j = job($w) then job($j) => agent($w, %w) then waitfor (ready() <= agent($w, %w)) then waitfor (did(_) <= agent($w, %w)))) then
                  bye() => agent(_, %w)
                agent(_, %w) = waitfor (job($j) <= agent(_, _)) then ready() => agent(!A, %a) then did($j) => agent(!A, %a) then waitfor (bye() <= agent(_, _))]
                """),
            Map.of("w", 30));
    Conversation conversation = outside(wide, "A").start();
    for (int i = 30; i > 0; i--) {
      assertThat(a.hear("ask S/w 30 bye()")).contains("may not send");
      assertThat(a.hear("ask S/w" + i + " 30 job(2)")).isEqualTo("answer ok");
    }
    for (int i = 0; i < 60; i++) {
      a.hear("next");
    }
    assertThat(a.hear("ask S/w 30 bye()")).isEqualTo("answer ok");
    assertThat(conversation.await().isDone()).isTrue();
  }

  @Test
  void anAgentThatMayStillSendIsWaitedForAndOneNameServesManyConversations() throws Exception {
    Puppet a = town.agent("a");
    Scene scene =
        scene(
            """
            decision p() -> boolean
            ignore note
            T[{%a, %b}, {!A, !B},
            agent(!A, %a) = $v = p() then eq($v, true) then m() => agent(!B, %b) then waitfor (note() <= agent(_, _)) or e
            agent(!B, %b) = note() => agent(!A, %a) then waitfor (m() <= agent(_, _) then result(got, true)) timeout idle (result(got, false))]
            """);
    try (Embassy embassy = network.embassy("S")) {
      for (String move : List.of("ask S 30 m()", "ask:command S 30 finished")) {
        Conversation conversation =
            embassy.setUp(parley, scene, Map.of(new AgentName("A"), "a")).start();
        assertThat(a.hear("next")).isEqualTo("tell S/B note()");
        assertThat(a.hear(move)).endsWith(" ok");
        assertThat(conversation.await().result("got")).isEqualTo(Bool.of(move.contains("m()")));
        assertThat(a.hear("ask S -1 m()")).contains("rejected");
      }
    }
    network.embassy("S").close();
  }

  @Test
  void anOutsideAgentThatGoesAwayEndsTheConversation() throws Exception {
    Puppet ann = town.agent("ann");
    Conversation conversation =
        outside(Scene.compile(Library.read(CONTRACT_NET)), "Ann").mind("bidder", _ -> 3).start();
    ann.hear("next");
    ann.exit();
    assertThat(conversation.await().status()).isEqualTo(Status.ERROR);
    assertThat(conversation.await().reason())
        .contains("!Ann has not finished, and ann has been off the network for 1s");
  }

  @Test
  void anOutsideAgentThatWaitsInVainIsStuck() throws Exception {
    Outcome outcome =
        outside(
                scene(
                    """
                    T[{%a, %b}, {!A, !B},
                    agent(!A, %a) = waitfor (x() <= agent(_, _)) then y() => agent(!B, %b)
                    agent(!B, %b) = waitfor (y() <= agent(_, _)) then x() => agent(!A, %a)]
                    """),
                "A")
            .start()
            .await();
    assertThat(outcome.status()).isEqualTo(Status.STUCK);
    assertThat(outcome.reason())
        .contains("!A is played from outside, and waits", "!B waits for y()");
  }
}
