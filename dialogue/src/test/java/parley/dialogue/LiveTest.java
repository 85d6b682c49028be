package parley.dialogue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parley.kernel.Ending;
import parley.kernel.Term;

class LiveTest {
  private static final Step<Term, Term, Term> PASS = Step.forward();

  private static Script<Term, Term, Term> script() {
    return new Script<>();
  }

  private static Term passed(int number) {
    return Messages.of("passed", number);
  }

  @Test
  void aStepThatReadsWhatHasNotArrivedIsRunAgainOnlyWhenItsPartnerSpeaks() {
    var runs = new AtomicInteger();
    var bench =
        new Bench(
            script()
                .partner(
                    "a",
                    (inputs, state) -> {
                      runs.incrementAndGet();
                      try {
                        return Turn.next(
                            inputs.drop(2),
                            LazyList.of(Term.of(inputs.get(0).asLong() + inputs.get(1).asLong())),
                            state);
                      } catch (RuntimeException e) {
                        throw new AssertionError("a step has seen that it waits", e);
                      }
                    })
                .partner("b", PASS),
            0);
    assertThat(bench.hear("a", 1)).isEmpty();
    assertThat(bench.hear("b", "early")).isEmpty();
    assertThat(runs).hasValue(1);
    assertThat(bench.live.describe("note").getFirst().message())
        .isEqualTo("the step a waits for a message from a");
    assertThat(bench.hear("a", 2)).containsExactly("b 3", "a \"early\"");
  }

  /** Each kind of turn, chosen by the state and by what is read. */
  private static Turn<Term, Term, Term> anyTurn(
      LazyList<Term> inputs, Term state, Partners<Term> partners) {
    long seed = state.asLong();
    int at = (int) (seed % 3);
    if (inputs.drop(at).isEmpty()) {
      return Turn.last(inputs, LazyList.empty(), state);
    }
    Term next = Term.of((seed * 31 + inputs.get(at).asLong() + 7) % 1009);
    List<String> names = partners.names();
    String other = names.get((int) (seed % names.size()));
    LazyList<Term> unused =
        seed % 5 == 0 ? LazyList.of(next).append(inputs.drop(at + 1)) : inputs.without(at);
    Change<Term, Term> change =
        switch ((int) (next.asLong() % 12)) {
          case 0 -> Change.order(names.reversed().toArray(String[]::new));
          case 1 -> Change.broadcast(LazyList.of(next), other);
          case 2 -> Change.then(other);
          case 3 -> Change.replace(other, names.size() % 2 == 0 ? "twice" : "any");
          case 4 -> partners.has("d") ? Change.then("d") : Change.addAfter(other, "d", "any");
          case 5 -> partners.has("b") && seed % 4 == 0 ? Change.remove("b") : Change.then(other);
          case 6 -> Change.send(other, partners.unused(other).take(1));
          default -> Change.send(other, LazyList.empty());
        };
    return Turn.next(unused, inputs.take(seed % 2 + at), next, change);
  }

  @Test
  void whateverTheOrderOfArrivalAndHoweverOftenItIsStoredItSendsWhatThePureOneDoes() {
    var script =
        script()
            .step("any", LiveTest::anyTurn)
            .step(
                "twice",
                Step.reading((inputs, state) ->
                    Turn.next(inputs.tail(), LazyList.of(inputs.head(), inputs.head()), state)))
            .partner("a", "any")
            .partner("b", "any")
            .partner("c", "any");
    List<String> names = List.of("a", "b", "c", "d");
    int messages = 0;
    for (int seed = 0; seed < 500; seed++) {
      var random = new Random(seed);
      var waiting = new TreeMap<String, ArrayDeque<Term>>();
      var inputs = new HashMap<String, LazyList<Term>>();
      for (String name : names) {
        List<Term> all = random.longs(random.nextInt(30), 0, 100).mapToObj(Term::of).toList();
        inputs.put(name, LazyList.from(all));
        waiting.put(name, new ArrayDeque<>(all));
      }
      var pure = IDialogue.of(inputs, Term.of(seed), script, state -> state);
      var bench = new Bench(script, seed);
      while (bench.ending == null) {
        String name = names.get(random.nextInt(4));
        bench.live.hear(
            name,
            waiting.get(name).isEmpty() ? Messages.FINISHED : waiting.get(name).remove(),
            null);
        bench.live.advance(random.nextInt(4), bench);
        if (random.nextInt(5) == 0 && bench.ending == null) {
          bench.restore();
        }
      }
      assertThat(bench.ending.diagnostics()).as("seed %d", seed).isEmpty();
      assertThat(bench.live.results()).containsEntry("state", pure.result());
      for (String name : names) {
        assertThat(bench.said.stream().filter(it -> it.startsWith(name)))
            .as("seed %d", seed)
            .containsExactlyElementsOf(pure.outputs(name).map(it -> name + " " + it));
      }
      messages += bench.said.size();
    }
    assertThat(messages).isGreaterThan(5_000);
  }

  @Test
  void silenceFailureAndTheEndShowUpInTheStream() {
    Step<Term, Term, Term> report =
        (inputs, state) ->
            inputs.isEmpty()
                ? Turn.last(inputs, LazyList.of(Term.of("over")), state)
                : Turn.next(inputs.tail(), LazyList.of(Messages.of("saw", inputs.head())), state);
    var bench = new Bench(script().partner("a", report), 0);
    bench.live.deadline("a", 100);
    bench.run();
    assertThat(bench.pass(60)).isEmpty();
    assertThat(bench.hear("a", 1)).containsExactly("a saw(1)");
    assertThat(bench.pass(60)).isEmpty();
    bench.restore().run();
    assertThat(bench.pass(40)).containsExactly("a saw(silence)");
    bench.live.declined(1, "on fire");
    assertThat(bench.run()).containsExactly("a saw(failed(\"on fire\"))", "a \"over\"");
    assertThat(bench.ending).isEqualTo(Ending.DONE);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPromiseIsPassedOnAndItsOriginAskedOnceWhenSomeoneNeedsIt(boolean stored) {
    var script =
        script()
            .partner(
                "a",
                (inputs, state) ->
                    Turn.next(inputs.tail(), inputs.take(1).append(inputs.take(1)), state))
            .partner("b", PASS)
            .partner("c", PASS);
    var bench = new Bench(script, 0);
    Supplier<Bench> next = () -> stored ? bench.restore() : bench;
    assertThat(bench.hear("a", Messages.later("date")))
        .containsExactly("b later(passed(1))", "b later(passed(2))");
    assertThat(next.get().hear("c", Messages.of("need", passed(1))))
        .containsExactly("c here(passed(1), failed(\"nothing is promised as passed(1)\"))");
    assertThat(next.get().hear("b", Messages.of("need", passed(2))))
        .containsExactly("a need(\"date\")");
    assertThat(next.get().hear("a", Messages.here("date", 3)))
        .containsExactly("b here(passed(2), 3)");
    assertThat(next.get().hear("b", Messages.of("need", passed(1))))
        .containsExactly("b here(passed(1), 3)");
  }

  @Test
  void aPromiseThatIsNotKeptSaysWhy() {
    var bench = new Bench(script().partner("a", Step.map(it -> Messages.of("got", it))), 0);
    bench.live.deadline("a", 100);
    assertThat(bench.hear("a", Messages.later(1), Messages.later(2), Messages.later(3)))
        .containsExactly("a need(1)");
    assertThat(bench.live.describe("note").getFirst().message())
        .isEqualTo("the step a waits for 1 from a");
    assertThat(bench.pass(100)).containsExactly("a got(silence)", "a need(2)");
    bench.live.lose("a", null);
    assertThat(bench.run())
        .containsExactly("a got(failed(\"a has ended\"))", "a got(failed(\"a has ended\"))");
  }

  @Test
  void anOutputAnswersTheMessageThatWasUsedEvenFromTheMiddle() {
    var bench =
        new Bench(
            script()
                .partner(
                    "a",
                    (inputs, state) -> {
                      long at = inputs.indexOf(state::equals);
                      return Turn.next(
                          inputs.without(at), LazyList.of(state), Term.of(state.asLong() + 1));
                    }),
            1);
    List.of(3, 1, 2).forEach(n -> bench.live.hear("a", Term.of(n), "asker" + n));
    assertThat(bench.run()).containsExactly("a 1 @asker1", "a 2 @asker2", "a 3 @asker3");
  }

  @Test
  void aMessageThatIsPutBackKeepsItsWayBack() {
    Step<Term, Term, Term> putBack =
        (inputs, state) ->
            Turn.next(LazyList.cons(inputs.get(1), inputs.drop(2)), inputs.take(1), state);
    var bench = new Bench(script().partner("a", putBack), 0);
    List.of("x", "y", "z").forEach(it -> bench.live.hear("a", Term.of(it), it));
    assertThat(bench.run()).containsExactly("a \"x\" @x", "a \"y\" @y");
  }

  @Test
  void aPartnerThatJoinsAgainHasANewStream() {
    var bench = new Bench(script().partner("a", PASS).partner("b", PASS), 0);
    bench.live.lose("b", "crashed");
    bench.live.change(List.of(Change.remove("b")));
    bench.live.change(List.of(Change.add("b", "b")));
    bench.hear("a", 1);
    assertThat(bench.hear("b", 2)).containsExactly("a 2");
  }

  @Test
  void inAMeetingWhoeverHasSpokenHasTheNextTurn() {
    var script =
        script()
            .step(
                "chair",
                (inputs, state, partners) ->
                    inputs.isEmpty()
                        ? Turn.next(
                            inputs,
                            LazyList.empty(),
                            state,
                            Change.remove(partners.present()),
                            Change.thenAnyone())
                        : Turn.next(
                            inputs.tail(),
                            LazyList.empty(),
                            state,
                            Change.broadcast(inputs.take(1), partners.present()),
                            Change.thenAnyone()));
    List.of("a", "b", "c").forEach(name -> script.partner(name, "chair"));
    var bench = new Bench(script, 0);
    bench.live.change(List.of(Change.thenAnyone()));
    bench.live.deadline("a", 50);
    assertThat(bench.hear("c", 1, 2)).containsExactly("a 1", "b 1", "a 2", "b 2");
    assertThat(bench.hear("b", Messages.FINISHED)).isEmpty();
    assertThat(bench.live.takeRemoved()).isEqualTo("b");
    assertThat(bench.restore().run()).isEmpty();
    assertThat(bench.pass(50)).containsExactly("c silence");
  }

  @Test
  void aPartnerWithNoRoomHoldsTheStepsUp() {
    var bench = new Bench(script().partner("a", PASS), 0);
    bench.live.hold("a", true);
    assertThat(bench.hear("a", 1, 2, 3)).isEmpty();
    assertThat(bench.live.unread()).isEqualTo(2);
    bench.live.hold("a", false);
    assertThat(bench.run()).containsExactly("a 1", "a 2", "a 3");
  }

  private static String failure(Step<Term, Term, Term> step) {
    var bench = new Bench(script().partner("a", step), 0);
    assertThat(bench.hear("a", 1)).isEmpty();
    return bench.ending.diagnostics().getFirst().headline();
  }

  @Test
  void aStepThatCannotBeCarriedOutSendsNothingAndSaysWhy() {
    assertThat(
            failure((inputs, state) -> Turn.next(inputs.filter(_ -> false), inputs.take(1), state)))
        .contains("failed: the step a for a", "must be some messages and then a tail");
    assertThat(
            failure((inputs, state) -> Turn.next(inputs, LazyList.iterate(state, it -> it), state)))
        .isEqualTo("error: the step a for a: it has more outputs than the limit of 1,000,000");
    assertThat(
            failure((inputs, state) ->
                Turn.next(inputs, inputs.take(1), state, Change.send("z", inputs.take(1)))))
        .contains("there is no partner named z");
    assertThat(failure(Step.map(it -> Term.of(it.asText())))).contains("1 is not text");
  }

  @Test
  void aPartnerThatFloodsItFails() {
    var bench = new Bench(script().partner("a", PASS).partner("b", PASS), 0);
    Term large = Term.of("x".repeat(1 << 20));
    assertThat(IntStream.range(0, 100).filter(_ -> bench.live.hear("b", large, null)).count())
        .isEqualTo(64);
    assertThat(bench.live.ring.unused("b").get(63).toString())
        .contains("b has more unused inputs than the limit");
  }

  @Test
  void whatIsStoredIsCheckedWhenItIsRead() {
    byte[] stored = new Live(script().partner("a", PASS), Term.of(0)).store(List.of());
    assertThatThrownBy(() -> Live.restore(stored, script(), _ -> _ -> null))
        .hasMessage("there is no step named a");
    stored[stored.length / 2]++;
    assertThatThrownBy(() -> Live.restore(stored, script(), _ -> _ -> null))
        .hasMessageContaining("damaged");
  }
}
