package parley.aide;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import parley.aide.syntax.Syntax;
import parley.checker.guard.Guarded;
import parley.dialogue.LazyList;
import parley.dialogue.Messages;
import parley.dialogue.Script;
import parley.dialogue.Step;
import parley.dialogue.Turn;
import parley.kernel.ListTerm;
import parley.kernel.Source;
import parley.kernel.Status;
import parley.kernel.Term;
import parley.runtime.Conversation;
import parley.runtime.LiveDialogue;
import parley.runtime.Mind;
import parley.runtime.Parley;
import parley.scenes.Scene;

/** Live dialogues on the network, and under a scene's guard. */
class DialoguesTest {
  private static final Scene SALE =
      Scene.compile(
          new Source(
              "sale.map",
              """
              decision quote($item) -> 1..100
              Sale[{%buyer, %seller}, {!Buyer, !Seller},
              agent(!Buyer, %buyer) =
                want(lamp) => agent(!Seller, %seller) then
                waitfor (price($p) <= agent(!Seller, %seller) then result(price, $p))
              agent(!Seller, %seller) =
                waitfor (want($item) <= agent($buyer, %buyer)) then
                $p = quote($item) then price($p) => agent($buyer, %buyer)]
              """));

  private final Town town = new Town();
  private final Parley parley = town.keep(new Parley(2, town.log::add));

  @AfterEach
  void close() throws IOException {
    town.close();
  }

  private LiveDialogue hub(Network network) throws IOException {
    var script =
        new Script<Term, Term, Term>()
            .partner("client", Step.forward())
            .partner("worker", Step.forward());
    LiveDialogue hub = parley.dialogue("hub", script, 0);
    network.join(hub.resident());
    return hub;
  }

  @Test
  void programsBehindAidesAreItsPartners() throws Exception {
    Network network = town.network();
    hub(network)
        .callers("client")
        .partner("worker", network.question("worker", Duration.ofSeconds(20)))
        .start();
    Puppet ann = town.agent("ann");
    Puppet worker = town.agent("worker");
    ann.say("ask hub 20 square(3)");
    assertThat(worker.hear("next")).isEqualTo("question hub square(3)");
    worker.say("answer 9");
    assertThat(ann.hear()).isEqualTo("answer 9");
  }

  @Test
  void aPartnerThatCannotBeReachedShowsUpInItsStream() throws Exception {
    Network network = town.network().patience(Duration.ofSeconds(1));
    var seen = new CompletableFuture<Term>();
    hub(network)
        .watch("client", seen::complete)
        .directory(network::address)
        .start()
        .input("client", 1);
    assertThat(seen.get().toString()).startsWith("failed(\"undeliverable(worker, ");
  }

  /** A dialogue that collects all that one partner sends. */
  private LiveDialogue collector(String name, String partner, Network network) throws IOException {
    var script =
        new Script<Term, Term, Term>()
            .partner(
                partner,
                Step.reading((inputs, all) ->
                    Turn.next(
                        inputs.tail(), LazyList.empty(), ((ListTerm) all).append(inputs.head()))));
    LiveDialogue collector = parley.dialogue(name, script, List.of());
    network.join(collector.resident());
    return collector.start();
  }

  @Test
  void theStreamOfAPartnerEndsWhenItLeavesTheNetwork() throws Exception {
    town.agent("ann").exit();
    Network network = town.network();
    LiveDialogue bound = collector("bound", "ann", network).partner("ann", network.address("ann"));
    LiveDialogue unbound = collector("unbound", "ann", network);
    Thread.sleep(600);
    assertThat(bound.outcome()).as("an earlier agent of that name").isNotDone();
    town.agent("ann").say("tell unbound one").say("tell unbound two").exit();
    assertThat(unbound.await().result("state")).hasToString("[one, two]");
    assertThat(bound.await().result("state")).hasToString("[]");
  }

  @Test
  void aPartnerOnTheNetworkThatFailsShowsUpInItsStream() throws Exception {
    Network network = town.network();
    LiveDialogue ofProgram = collector("hub", "ann", network);
    assertThat(
            town.program(
                    "ann", Syntax.named("lines", false), "sh", "-c", "echo tell hub one; exit 3")
                .get())
        .isEqualTo(3);
    assertThat(ofProgram.await().result("state"))
        .hasToString("[one, failed(\"ann has ended with an error\")]");

    LiveDialogue ofDialogue = collector("watcher", "bob", network);
    var script =
        new Script<Term, Term, Term>()
            .partner("client", Step.map(it -> Term.of(it.asLong())))
            .partner("watcher", (inputs, state) -> Turn.next(inputs, LazyList.empty(), state));
    LiveDialogue bob =
        parley.dialogue("bob", script, 0).partner("watcher", network.address("watcher"));
    network.join(bob.resident());
    bob.start().input("client", 1).input("client", "no number");
    assertThat(ofDialogue.await().result("state"))
        .hasToString("[1, failed(\"bob has ended with an error\")]");
  }

  @Test
  void soDoesOneThatHasFailedBeforeItsTurn() throws Exception {
    Network network = town.network();
    var seen = new CompletableFuture<Term>();
    var script =
        new Script<Term, Term, Term>()
            .partner(
                "client",
                Step.reading((in, state) -> Turn.next(in.tail(), LazyList.empty(), state)))
            .partner("ann", Step.forward());
    LiveDialogue hub =
        parley
            .dialogue("hub", script, 0)
            .watch("client", seen::complete)
            .directory(network::address)
            .start();
    network.join(hub.resident());
    assertThat(town.program("ann", Syntax.named("lines", false), "false").get()).isOne();
    hub.input("client", 1);
    assertThat(seen.get()).hasToString("failed(\"ann has ended with an error\")");
  }

  /** A seller that asks its supplier, and asks again if the scene refuses that price. */
  private LiveDialogue seller(Integer... prices) {
    var left = new ArrayDeque<>(List.of(prices));
    var script =
        new Script<Term, Term, Term>()
            .partner("buyer", Step.forward())
            .partner("supplier", Step.map(price -> Messages.of("price", price)));
    return parley
        .dialogue("seller", script, 0)
        .partner("supplier", Mind.instant(_ -> left.remove()));
  }

  @Test
  void itPlaysARoleAndHearsWhatTheGuardRefuses() throws Exception {
    LiveDialogue seller = seller(500, 40);
    Conversation sale = seller.play(parley.setUp(Guarded.of(SALE, "seller")));
    seller.start();
    assertThat(sale.await().result("price")).isEqualTo(Term.of(40));
    assertThat(town.logged("refused")).contains("Seller may not send price(500) to buyer now");
    assertThat(seller.await().status()).isEqualTo(Status.DONE);
  }

  @Test
  void aSceneEndsIfItsDialogueFails() throws Exception {
    var script =
        new Script<Term, Term, Term>().partner("Buyer", Step.map(it -> Term.of(it.asLong())));
    LiveDialogue seller = parley.dialogue("seller", script, 0);
    Conversation sale = seller.play(parley.setUp(Guarded.of(SALE, "seller")));
    seller.start();
    assertThat(sale.await().reason())
        .contains(
            "!Seller has not finished", "want(lamp) is not a whole number (DialoguesTest.java:");
  }
}
