package parley.dialogue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import parley.kernel.LimitException;

/** The abstractions of the paper, by its sections. */
class DialogueTest {
  private static final Step<Long, Long, Long> ADD =
      Step.reading((inputs, sum) ->
          Turn.next(inputs.tail(), LazyList.of(sum + inputs.head()), sum + inputs.head()));

  /** Passes one input on, with the name of its step before it. */
  private static Step<String, String, Integer> tag(String name) {
    return Step.reading(
        (inputs, turns) -> Turn.next(inputs.tail(), LazyList.of(name + inputs.head()), turns + 1));
  }

  private static LazyList<String> counting() {
    return LazyList.range(1, Long.MAX_VALUE).map(String::valueOf);
  }

  @Test
  void section4_3_aDialogueGivesItsUnusedInputsItsOutputsAndItsResult() {
    Step<Long, String, Long> untilTen =
        (inputs, sum) -> {
          long total = sum + inputs.get(0) + inputs.get(1);
          return Turn.of(inputs.drop(2), LazyList.of("at " + total), total, total >= 10);
        };
    var first = Dialogue.of(LazyList.range(1, 8), 0L, untilTen, sum -> "sum " + sum);
    var following = Dialogue.of(first.unused(), 100L, ADD, sum -> sum);
    assertThat(following.outputs()).containsExactly(105L, 111L, 118L);
    assertThat(first.outputs()).containsExactly("at 3", "at 10");
    assertThat(first.result()).isEqualTo("sum 10");
    assertThatThrownBy(first::outputs).hasMessageContaining("can be taken only once");
  }

  @Test
  void section4_1_twoDialoguesAreTiedToEachOther() {
    var replies = new Tie<Long>("the replies");
    var a = Dialogue.of(replies.list(), 0L, ADD, sum -> sum);
    var b = Dialogue.of(LazyList.cons(1L, a.outputs()), 0L, ADD, sum -> sum);
    LazyList<Long> fromB = b.outputs();
    replies.to(fromB);
    assertThat(fromB.take(6)).containsExactly(1L, 2L, 5L, 13L, 34L, 89L);
  }

  @Test
  void aStepRunsOnlyWhenItsOutputsAreNeeded() {
    var steps = new AtomicInteger();
    Step<Long, Long, Long> counted =
        (inputs, sum) -> {
          steps.incrementAndGet();
          return ADD.take(inputs, sum);
        };
    LazyList<Long> outputs = Dialogue.of(LazyList.range(1, 100), 0L, counted, sum -> sum).outputs();
    assertThat(steps).hasValue(0);
    assertThat(outputs.get(2)).isEqualTo(6);
    assertThat(steps).hasValue(3);
  }

  @Test
  void theOutputsOfOneStepMayBeEndlessOrEmptyInTheEnd() {
    Step<Long, Long, String> all = (inputs, state) -> Turn.last(inputs, inputs.map(n -> -n), state);
    assertThat(Dialogue.of(LazyList.range(1, Long.MAX_VALUE), "", all, s -> s).outputs().get(99))
        .isEqualTo(-100);
    Step<Long, Long, String> rarely =
        (inputs, state) ->
            Turn.next(inputs.tail(), inputs.take(1).filter(n -> n % 1_000_000 == 0), state);
    assertThat(Dialogue.of(LazyList.range(1, Long.MAX_VALUE), "", rarely, s -> s).outputs().get(1))
        .isEqualTo(2_000_000);
  }

  @Test
  void section5_1_aTrialogueWritesToTheOtherPartnerAndMayEndAfterItsFirstStep() {
    Step<String, Integer, Integer> length =
        (words, turns) ->
            Turn.of(
                words.tail(),
                LazyList.of(words.head().length()),
                turns + 1,
                words.head().equals("end"));
    Step<Boolean, String, Integer> verdict =
        (votes, turns) ->
            Turn.next(votes.tail(), LazyList.of(votes.head() ? "yes" : "no"), turns + 1);
    var b =
        Trialogue.of(
            LazyList.of("hello", "end", "more"),
            LazyList.of(true, false),
            0,
            length,
            verdict,
            n -> n);
    assertThat(b.toSecond()).containsExactly(5, 3);
    assertThat(b.toFirst()).containsExactly("yes");
    assertThat(b.unusedOfFirst()).containsExactly("more");
    assertThat(b.unusedOfSecond()).containsExactly(false);
    assertThat(b.result()).isEqualTo(3);
  }

  @Test
  void section6_1_aStepPicksFromTheMiddleAndALaterOneSeesWhatItLeft() {
    var script =
        new Script<String, String, Integer>()
            .partner(
                "a",
                (inputs, state) -> {
                  long at = inputs.indexOf(it -> it.startsWith("!"));
                  return Turn.next(inputs.without(at), LazyList.of(inputs.get(at)), state);
                })
            .partner(
                "b",
                (inputs, state, partners) ->
                    Turn.last(
                        inputs,
                        partners.unused("a").take(2),
                        state,
                        Change.leave("a", partners.unused("a").tail())));
    var dialogue =
        IDialogue.of(
            Map.of("a", LazyList.of("x", "!y", "z"), "b", LazyList.of("w")), 0, script, n -> n);
    assertThat(dialogue.outputs("b")).containsExactly("!y");
    assertThat(dialogue.outputs("a")).containsExactly("x", "z");
    assertThat(dialogue.unused("a")).containsExactly("z");
  }

  @Test
  void section5_2_theSecondFormHasOneStepOverAllTheStreams() {
    JointStep<Long, Long, Integer> merge =
        (inputs, turns) -> {
          int least = inputs.get(0).head() <= inputs.get(1).head() ? 0 : 1;
          var unused = new ArrayList<>(inputs);
          unused.set(least, inputs.get(least).tail());
          return new JointStep.Round<>(
              unused,
              List.of(LazyList.empty(), LazyList.empty(), inputs.get(least).take(1)),
              turns + 1,
              turns == 4);
        };
    var unborn = new Tie<Long>("what the reader says");
    var dialogue =
        IDialogue.joint(
            List.of(LazyList.of(1L, 4L, 9L), LazyList.range(2, 9), unborn.list()),
            0,
            merge,
            n -> n);
    assertThat(dialogue.outputs(2)).containsExactly(1L, 2L, 3L, 4L, 4L);
    assertThat(dialogue.unused(1).head()).isEqualTo(5);
  }

  @SafeVarargs
  @SuppressWarnings("varargs")
  private static IDialogue<String, String, Integer> changing(Change<String, String>... changes) {
    var script =
        new Script<String, String, Integer>()
            .partner(
                "a",
                (inputs, turns) ->
                    turns == 3
                        ? Turn.next(
                            inputs.tail(), LazyList.of("A" + inputs.head()), turns + 1, changes)
                        : tag("a").take(inputs, turns))
            .partner("b", tag("b"))
            .partner("c", tag("c"))
            .step("d", tag("d"));
    return IDialogue.of(
        Map.of("a", counting(), "b", counting(), "c", counting(), "d", counting()),
        0,
        script,
        n -> n);
  }

  @Test
  void section6_4_partnersComeAndGo() {
    var added = changing(Change.addAfter("a", "d", "d"));
    assertThat(added.outputs("d").take(2)).containsExactly("A2", "a3");
    assertThat(added.outputs("b").take(3)).containsExactly("a1", "d1", "d2");
    var removed = changing(Change.remove("b"), Change.send("b", LazyList.of("bye")));
    assertThat(removed.outputs("b")).containsExactly("a1", "bye");
    assertThat(removed.outputs("c").take(3)).containsExactly("b1", "A2", "a3");
    assertThat(changing(Change.remove("a")).outputs("b").take(3)).containsExactly("a1", "A2", "c2");
    assertThat(changing(Change.remove("a"), Change.remove("b"), Change.remove("c")).result())
        .isEqualTo(4);
  }

  @Test
  void section6_4_theOrderAndTheStepsChangeAndAllCanBeTold() {
    assertThat(changing(Change.order("c", "b", "a")).outputs("b").take(3))
        .containsExactly("a1", "c2", "c3");
    assertThat(changing(Change.replace("b", "d")).outputs("c").take(2)).containsExactly("b1", "d2");
    assertThat(changing(Change.then("c")).outputs("c").take(2)).containsExactly("b1", "b2");
    assertThat(changing(Change.then("c")).outputs("b").take(3)).containsExactly("a1", "A2", "a3");
    var told = changing(Change.broadcast(LazyList.of("news"), "a"));
    assertThat(told.outputs("a").take(2)).containsExactly("c1", "c2");
    assertThat(told.outputs("b").take(3)).containsExactly("a1", "A2", "news");
    assertThat(told.outputs("c").take(3)).containsExactly("b1", "news", "b2");
  }

  @Test
  void aBadChangeIsAnErrorThatLasts() {
    var dialogue = changing(Change.remove("bb"));
    for (int i = 0; i < 2; i++) {
      assertThatThrownBy(dialogue::result)
          .hasMessage("there is no partner named bb; did you mean b?");
    }
    assertThatThrownBy(changing(Change.order("a", "b", "b"))::result)
        .hasMessage("an order must name each partner once: a, b, c");
    assertThatThrownBy(changing(Change.add("e", "d"))::result)
        .hasMessageContaining("no list of inputs named e");
  }

  @Test
  void aKnotNamesItsStreams() {
    var replies = new Tie<Long>("the replies");
    var ping = Dialogue.of(replies.list(), 0L, ADD, sum -> sum).named("ping");
    replies.to(Dialogue.of(ping.outputs(), 0L, ADD, sum -> sum).named("pong").outputs());
    for (int i = 0; i < 2; i++) {
      assertThatThrownBy(ping::result)
          .isInstanceOf(KnotException.class)
          .hasMessage(
              "a knot can never give a value, as each of these waits for the next: the step of ping for partner 0"
                  + " -> the replies -> the outputs of pong to partner 0 -> the step of pong for partner 0"
                  + " -> the outputs of ping to partner 0 -> the step of ping for partner 0");
    }
  }

  @Test
  void aKnotOfAnyLengthIsFound() {
    var end = new Tie<Long>("the end");
    LazyList<Long> list = end.list();
    for (int i = 0; i < 20_000; i++) {
      list = Dialogue.of(list, 0L, ADD, sum -> sum).named("d" + i).outputs();
    }
    end.to(list);
    assertThatThrownBy(list::head)
        .isInstanceOf(KnotException.class)
        .hasMessageContaining("the outputs of d19999")
        .hasMessageContaining(" more -> ");
  }

  @Test
  void aListOrAnElementThatIsOnlyItselfIsAKnot() {
    var self = new Tie<Long>("itself");
    LazyList<Long> list = self.list();
    self.to(list);
    assertThatThrownBy(list::isEmpty).hasMessageEndingWith("itself -> itself");

    var holder = new ArrayList<LazyList<Long>>();
    holder.add(LazyList.later(() -> LazyList.later(holder::getFirst)));
    assertThatThrownBy(holder.getFirst()::isEmpty).isInstanceOf(KnotException.class);

    var echo = new Tie<Long>("the echo");
    Step<Long, Long, Long> early =
        (inputs, n) ->
            Turn.next(inputs, LazyList.delayed(Lazy.later(inputs::head), LazyList.empty()), n);
    LazyList<Long> outputs = Dialogue.of(echo.list(), 0L, early, n -> n).named("early").outputs();
    echo.to(outputs);
    assertThatThrownBy(outputs::head)
        .isInstanceOf(KnotException.class)
        .hasMessageContaining("the outputs of early");
  }

  @Test
  void stepsThatNeitherReadNorSendAreStopped() {
    Step<Long, Long, Long> idle = (inputs, n) -> Turn.next(inputs, LazyList.empty(), n + 1);
    assertThatThrownBy(Dialogue.of(LazyList.of(1L), 0L, idle, n -> n).outputs()::head)
        .isInstanceOf(LimitException.class)
        .hasMessageContaining("have read nothing and sent nothing");
    var own = new Tie<Long>("own");
    Step<Long, Long, Long> skip =
        (inputs, n) -> Turn.next(LazyList.later(inputs::tail), LazyList.empty(), n);
    LazyList<Long> outputs = Dialogue.of(own.list(), 0L, skip, n -> n).outputs();
    own.to(outputs);
    assertThatThrownBy(outputs::head).hasMessageContaining("have read nothing and sent nothing");
  }

  @Test
  void consumedMessagesAreFreed() throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx16m",
                "-cp",
                System.getProperty("java.class.path"),
                DialogueTest.class.getName())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip())
        .isEqualTo("5000000 12499997500000");
  }

  /** Holds the dialogues and the tie all the while, as a user would. */
  public static void main(String[] args) {
    var back = new Tie<Long>("back");
    Step<Long, Long, Long> pass = Step.forward();
    var service = Trialogue.of(LazyList.range(0, 5_000_000), back.list(), 0L, pass, pass, n -> n);
    var adder = Dialogue.of(service.toSecond(), 0L, ADD, sum -> sum);
    back.to(adder.outputs());
    long count = 0;
    for (long _ : service.toFirst()) {
      count++;
    }
    System.out.println(count + " " + (adder.result() + service.result()));
  }
}
