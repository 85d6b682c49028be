package parley.aide;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import parley.aide.syntax.Syntax;
import parley.aide.types.Lattice;
import parley.aide.types.MessageType;
import parley.kernel.Notation;

/** The aide as the paper has it, by its sections. */
class PaperTest {
  private static final long FAILURE = MessageType.FAILURE.code();

  @AutoClose private final Town town = new Town();

  @Test
  void section33_aQuestionAndItsAnswerInTheStandardSyntax() throws Exception {
    Puppet alice = town.agent("alice", "standard").say("9 bob 5 hello");
    Puppet bob = town.agent("bob", "standard");
    assertThat(bob.hear("7")).isEqualTo("9 alice hello");
    bob.say("17 world");
    assertThat(alice.hear()).isEqualTo("17 world");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " two  spaces ", "1.50", "a\nb\r\n", "\"q\" (x", "é😀\t", "f( a,b )"})
  void section33_textPassesExactly(String text) throws Exception {
    town.agent("alice", "standard").say("65 bob " + text);
    assertThat(town.agent("bob", "standard").hear("7")).isEqualTo("65 alice " + text);
  }

  @Test
  void section33_aRequestTakesTheOldestOfItsTypeAndLeavesTheRest() throws Exception {
    Puppet bob = town.agent("bob", "standard");
    town.agent("alice")
        .say("tell bob a")
        .say("retraction bob b")
        .say("assertion bob c")
        .say("query bob -1 d");
    assertThat(bob.hear("3 9")).isEqualTo("137 alice d");
    assertThat(bob.say("17 e").hear("3 1089")).isEqualTo("1089 alice c");
    assertThat(bob.hear("3 65")).isEqualTo("65 alice a");
    assertThat(bob.hear("3 1")).isEqualTo("16449 alice b");
  }

  @Test
  void section32_nothingIsWrittenToAReasonerThatHasNotAsked() throws Exception {
    Puppet bob = town.agent("bob");
    town.agent("alice").say("tell bob news").exit();
    bob.hearsNothing();
    assertThat(bob.hear("next")).isEqualTo("tell alice news");
  }

  @Test
  void section21_inWaitModeTheReasonerIsNotListenedTo() throws Exception {
    Puppet carol = town.agent("carol").say("next");
    Puppet bob = town.agent("bob");
    town.agent("alice").say("ask bob -1 ready").say("tell carol after");
    assertThat(bob.hear("next")).isEqualTo("question alice ready");
    carol.hearsNothing();
    bob.say("answer yes");
    assertThat(carol.hear()).isEqualTo("tell alice after");
  }

  @Test
  void section2_severalReceiversAreToldAndAnswerInTheOrderNamed() throws Exception {
    Puppet bob = town.agent("bob");
    Puppet carol = town.agent("carol");
    Puppet alice = town.agent("alice").say("tell bob,carol hi").say("ask bob,alice,carol 30 who");
    for (Puppet each : List.of(carol, bob)) {
      assertThat(each.hear("next")).isEqualTo("tell alice hi");
      assertThat(each.hear("next")).isEqualTo("question alice who");
      each.say("answer " + (each.equals(bob) ? "b" : "c"));
    }
    assertThat(List.of(alice.hear(), alice.hear(), alice.hear()))
        .containsExactly(
            "answer b", "failure rejected(alice, \"an agent cannot question itself\")", "answer c");
  }

  @Test
  void section33_anAnswerWithNoQuestionIsDiscarded() throws Exception {
    Puppet bob = town.agent("bob").say("answer early");
    town.logged("discards an answer");
    Puppet alice = town.agent("alice").say("ask bob 30 now");
    assertThat(bob.hear("next")).isEqualTo("question alice now");
    bob.say("answer right").say("answer twice");
    assertThat(alice.hear()).isEqualTo("answer right");
    alice.say("next").hearsNothing();
  }

  @Test
  void section34_aLateAnswerIsDroppedAndNeverTakenForTheNext() throws Exception {
    Puppet bob = town.agent("bob", "standard");
    Puppet alice = town.agent("alice", "standard");
    assertThat(alice.hear("9 bob 0 first"))
        .isEqualTo(FAILURE + " timeout(bob, \"no answer came within 0ms\")");
    alice.say("9 bob 30 second");
    assertThat(bob.hear("7")).isEqualTo("9 alice first");
    assertThat(bob.say("17 late").hear("7")).isEqualTo("9 alice second");
    bob.say("17 timely");
    assertThat(alice.hear()).isEqualTo("17 timely");
  }

  @Test
  void section34_anAnswerToAnEarlierHolderOfTheNameIsDropped() throws Exception {
    Puppet bob = town.agent("bob");
    town.agent("alice").say("ask bob 0 first").exit();
    Puppet alice = town.agent("alice").say("ask bob 30 second");
    assertThat(bob.hear("next")).isEqualTo("question alice first");
    assertThat(bob.say("answer late").hear("next")).isEqualTo("question alice second");
    bob.say("answer timely");
    assertThat(alice.hear()).isEqualTo("answer timely");
  }

  @Test
  void section6_oneQuestionIsPendingAtATime() throws Exception {
    Puppet bob = town.agent("bob");
    Puppet alice = town.agent("alice").say("ask bob -1 a");
    assertThat(bob.hear("next")).isEqualTo("question alice a");
    Puppet carol = town.agent("carol").say("ask bob -1 c");
    assertThat(bob.hear("next")).contains("the question from alice must be answered first");
    assertThat(bob.hear("next")).isEqualTo("question carol c");
    bob.say("answer yours");
    assertThat(alice.hear())
        .isEqualTo("failure rejected(bob, \"its reasoner went on without answering\")");
    assertThat(carol.hear()).isEqualTo("answer yours");
  }

  @Test
  void section33_theNameserverTakesQuestions() throws Exception {
    town.agent("bob");
    Puppet alice = town.agent("alice");
    assertThat(alice.hear("ask nameserver 5 agents")).isEqualTo("answer [alice, bob]");
    assertThat(alice.hear("ask nameserver 5 address(bob)")).matches("answer 127.0.0.1:[0-9]+");
    assertThat(alice.hear("ask nameserver 5 address carol")).startsWith("refusal no agent");
    assertThat(alice.hear("ask nameserver 5 why")).contains("rejected", "agents and address(NAME)");
  }

  private String state(Puppet asker) throws Exception {
    assertThat(asker.hear("ask:inspect alice 30")).isEqualTo("acceptance ok");
    return town.logged("alice: state, for");
  }

  @Test
  void section36_commandsAreForTheAideAlone() throws Exception {
    town.agent("bob").say("next");
    Puppet alice = town.agent("alice").say("tell bob hi").say("next");
    Puppet carol = town.agent("carol");
    while (!state(carol).contains("knows bob")) {}
    assertThat(state(carol)).contains("wait mode, for a message", "no pending question");
    carol.say("update-address alice bob 127.0.0.1 1");
    assertThat(state(carol)).contains("knows bob at 127.0.0.1:1\n");
    assertThat(carol.hear("ask:update-address alice 30 bob 192.0.2.1 80"))
        .contains("rejected", "another host");
    carol.say("bad-address alice bob");
    assertThat(state(carol)).doesNotContain("knows bob");
    assertThat(carol.say("command alice dance").hear("next")).contains("rejected(alice", "dance");
    alice.hearsNothing();
  }

  @Test
  void section37_aReasonerStartsOnlyOnceItsNameIsRegisteredAndFreesItIfItCannot() throws Exception {
    assertThatThrownBy(town.program("bob", Syntax.named("lines", false), "no-such-program")::get)
        .hasMessageContaining("there is no program \"no-such-program\"");
    town.agent("bob");
    assertThatThrownBy(() -> town.agent("bob")).hasMessage("the name bob is taken by a live agent");
  }

  @Test
  void section31_anUnknownSubtypeIsHandledAsItsNearestKnownAncestor() throws Exception {
    long code = MessageType.QUERY.code() | (1L << 31);
    Puppet alice = town.agent("alice", "standard").say(code + " bob,carol 30 x");
    Puppet bob = town.agent("bob", "standard");
    Puppet carol = town.agent("carol");
    assertThat(bob.hear("3 137")).isEqualTo(code + " alice x");
    assertThat(carol.hear("next")).isEqualTo("query alice x");
    bob.say("17 y");
    carol.say("reply z");
    assertThat(alice.hear() + ", " + alice.hear()).isEqualTo("17 y, 262161 z");
  }

  @Test
  void section31_declaredTypesMeetByNameWhateverTheirBits() throws Exception {
    Puppet bob =
        town.agent(
            "bob",
            "lines",
            town.network().declare("other=tell").declare("tender=rfp").declare("bid=proposal"));
    Puppet carol = town.agent("carol", "lines", town.network().declare("poll=rfp"));
    Puppet alice =
        town.agent(
                "alice", "lines", town.network().declare("bid=proposal").declare("tender=rfp:bid"))
            .say("tender bob,carol 30 roof");
    assertThat(bob.hear("next tender")).isEqualTo("tender alice roof");
    assertThat(carol.hear("next")).isEqualTo("rfp alice roof");
    bob.say("bid 3");
    carol.say("proposal 4");
    assertThat(alice.hear() + ", " + alice.hear()).isEqualTo("bid 3, proposal 4");
  }

  @Test
  void table1_anAnswerOfAnotherTypeThanIsExpectedIsRejected() throws Exception {
    Puppet bob = town.agent("bob");
    Puppet alice = town.agent("alice").say("query bob 30 x").say("ask:proposal bob 30 y");
    bob.hear("next");
    assertThat(bob.say("proposal 3").hear("next")).isEqualTo("ask:proposal alice y");
    bob.say("answer:contract signed");
    assertThat(alice.hear()).contains("rejected", "of type proposal, and query expects reply");
    assertThat(alice.hear()).isEqualTo("contract signed");
  }

  @ParameterizedTest
  @CsvSource({
    "assertion, acceptance",
    "retraction, acceptance",
    "acceptance, ''",
    "query, reply",
    "reply, acceptance",
    "request, acceptance refusal",
    "refusal, acceptance",
    "command, acceptance",
    "permission, acceptance",
    "explanation, acceptance",
    "rfp, proposal",
    "proposal, contract refusal",
    "contract, acceptance"
  })
  void table1(String name, String responses) {
    Lattice lattice = Lattice.BUILT_IN;
    MessageType asked = lattice.classify(lattice.sentAs(name, MessageType.QUESTION).code());
    assertThat(asked.name()).isEqualTo(name);
    assertThat(Notation.commas(lattice.responses(asked)).replace(",", "")).isEqualTo(responses);
  }

  @Test
  void section7_whatCannotBeReadGetsAReplyIfTheReasonerIsWaiting() throws Exception {
    Puppet alice = town.agent("alice", "standard");
    assertThat(alice.hear("9 bob soon hello"))
        .startsWith(FAILURE + " rejected(")
        .contains("timeout", "soon");
    assertThat(alice.hear("9 b@d 5 hello")).contains("rejected", "no agent's name");
    assertThat(alice.write(new byte[] {'9', ' ', 'b', ' ', '5', ' ', -1, 0}).hear())
        .contains("not UTF-8");
    assertThat(alice.hear("9 bob 5 " + "x".repeat(17 << 20))).contains("limit of 16 MB");
    alice.say("hello");
    town.logged("a type is a number");
    assertThat(alice.hear("\n9 nameserver 5 agents")).isEqualTo("17 [alice]");
  }
}
