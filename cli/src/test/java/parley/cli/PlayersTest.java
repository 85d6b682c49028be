package parley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import parley.kernel.Bool;
import parley.runtime.Conversation;
import parley.runtime.Parley;
import parley.runtime.Setup;

/** AgentSpeak agents in the roles of a machine. */
class PlayersTest {
  private static final String SALE =
      "roles buyer, seller\noffer(seller, $n: number) => CC(seller, buyer, paid($n), sent) within 1h\npay(buyer, $n) : CC(seller, buyer, paid($n), sent) & not paid(_) => paid($n)\nsend(seller) : paid(_) => sent\ngoal sent";
  private static final String BUYER =
      "+cc(seller, buyer, paid(N), _)[source(percept)] : my_role(buyer) <- pay(N).";

  @TempDir private Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Invocation run(String machine, String buyer, String seller) throws IOException {
    return Invocation.of(
        "run",
        file("m.cm", "machine M\n" + machine),
        "--random",
        1,
        "--mind",
        "buyer=" + file("b.asl", buyer),
        "--mind",
        "seller=" + file("s.asl", seller));
  }

  @Test
  void factsArePerceptsAndActionsAreSteps() throws IOException {
    Invocation run =
        run(
            SALE,
            BUYER + "\n-c(seller, buyer, P) <- .print(got(P)).",
            "!sell. +!sell <- offer(20 + 10); .wait(paid(_)); .wait(1000); send; .print(sold).");
    assertThat(run.out())
        .containsSubsequence("offer(30)", "pay(30)", "send()", "done: 3 messages, goal = true");
    assertThat(run.err().lines()).containsExactlyInAnyOrder("[buyer] got(sent)", "[seller] sold");
  }

  @Test
  void aSlowDebtorMeetsItsDeadline() throws IOException {
    assertThat(run(SALE, BUYER + "+breached(K) <- .print(K).", "!sell. +!sell <- offer(1).").err())
        .isEqualTo("[buyer] c(seller,buyer,sent)\n");
  }

  @Test
  void anActionThatIsNotEnabledFailsItsStep() throws IOException {
    assertThat(run(SALE, "!buy. +!buy <- pay(1). -!buy[error_msg(M)] <- .print(M).", "").err())
        .contains("[buyer] ", "pay(1)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"free", "ordered", "alternating"})
  void theContextOfInteractStillHoldsAtItsAction(String turns) throws IOException {
    Invocation run =
        run(
            "roles buyer, seller\nturns "
                + turns
                + "\ncancel(buyer) : not shipped => off\nship(seller) : not off => shipped",
            "+!interact : not shipped <- cancel.",
            "+!interact : not off <- ship.");
    assertThat(run.err()).isEmpty();
    assertThat(run.out()).contains("done: 1 message");
  }

  @Test
  void interactWaitsForAnAtomicPlan() throws IOException {
    assertThat(
            run(
                    SALE,
                    "",
                    "!g. @a[atomic] +!g <- .print(1); .wait(100); .print(2). @b[atomic] +!interact <- .print(3).")
                .err())
        .isEqualTo("[seller] 1\n[seller] 2\n[seller] 3\n");
  }

  @Test
  void aMindThatCannotMoveSaysWhatItWaitsFor() throws IOException {
    assertThat(
            Invocation.of(
                    "run",
                    file("m.cm", "machine M\n" + SALE),
                    "--budget",
                    "time=1s",
                    "--mind",
                    "choose=" + file("c.asl", "+?choose(_, _, _) <- .wait(never)."))
                .err())
        .contains("!c waits for never to hold");
  }

  @Test
  void oneThatCanNeverMoveSaysWhatItWaitsFor() throws IOException {
    Invocation run =
        run(
            SALE.replace(" within 1h", ""),
            BUYER,
            "!sell. +!sell <- offer(1); .wait(thanked); send.");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err())
        .contains(
            "!seller owes !buyer sent", "s.asl:1:28: stuck: !seller waits for thanked to hold");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {"pya(1) # did you mean pay", "pay # pay takes 1 argument, not 0"})
  void anUnknownActionIsRefusedWhenTheFileLoads(String step, String cause) throws IOException {
    assertThat(run(SALE, "+!g <- " + step + ".", "").err()).contains("b.asl:1:8: error: ", cause);
  }

  @Test
  void eachConversationHasAgentsOfItsOwn() throws Exception {
    try (var parley = new Parley()) {
      Setup setup =
          parley
              .load(file("m.cm", "machine M\n" + SALE))
              .play("buyer", file("b.asl", BUYER))
              .mind(
                  "seller",
                  question ->
                      question.args().get(0).toString().contains("send")
                          ? "send"
                          : question.args().get(1).asList().size() == 0 ? "offer(5)" : "done");
      for (Conversation each : Stream.generate(setup::start).limit(100).toList()) {
        assertThat(each.await().result("goal")).isEqualTo(Bool.TRUE);
      }
    }
  }
}
