package parley.benchmarks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import parley.dialogue.Change;
import parley.dialogue.Dialogue;
import parley.dialogue.IDialogue;
import parley.dialogue.LazyList;
import parley.dialogue.Script;
import parley.dialogue.Step;
import parley.dialogue.Tie;
import parley.dialogue.Turn;
import parley.kernel.Int;
import parley.kernel.Term;
import parley.runtime.LiveDialogue;
import parley.runtime.Outcome;
import parley.runtime.Parley;
import parley.runtime.Resident;

/** The sum of squares, and what partners and messages cost a dialogue. */
public final class DialogueWork {
  private static final Step<Long, Long, Long> PASS = Step.forward();
  private static final Step<Long, Long, Long> SQUARE =
      Step.reading((inputs, state) ->
          Turn.next(inputs.tail(), LazyList.of(inputs.head() * inputs.head()), state));
  private static final Step<Long, Long, Long> ADD =
      Step.reading((inputs, sum) -> {
        Long total = sum + inputs.head();
        return Turn.next(inputs.tail(), LazyList.of(total), total);
      });

  private DialogueWork() {}

  /** Takes the work, its size and, if it is live, the threads of its runtime. */
  public static void main(String[] args) {
    int size = Integer.parseInt(args[1]);
    Sampling.report(() ->
        switch (args[0]) {
          case "squares" -> Sampling.rate(size, () -> squares(size));
          case "live-squares" -> {
            var parley = new Parley(Integer.parseInt(args[2]), System.err::println);
            yield Sampling.rate(size, () -> liveSquares(parley, size));
          }
          case "stream" -> size / Sampling.seconds(() -> stream(size));
          case "partners" -> Sampling.rate(30_000_000, () -> partners(size, 30_000_000));
          case "live-partners" -> {
            var parley = new Parley(Integer.parseInt(args[2]), System.err::println);
            yield Sampling.rate(3_000_000, () -> livePartners(parley, size, 3_000_000));
          }
          default -> throw new IllegalArgumentException(args[0]);
        });
  }

  /** The sum of the squares below a number, in 64 bits that wrap. */
  static long expected(long count) {
    return LongStream.range(0, count).map(n -> n * n).sum();
  }

  private static long last(LazyList<Long> list) {
    long last = 0;
    for (Iterator<Long> each = list.iterator(); each.hasNext(); ) {
      last = each.next();
    }
    return last;
  }

  private static void squares(int count) {
    var squares = new Tie<Long>("the squares");
    var sums = new Tie<Long>("the sums");
    var service =
        IDialogue.of(
            List.of(LazyList.range(0, count), squares.list(), sums.list()),
            0L,
            List.of(PASS, PASS, PASS),
            it -> it);
    squares.to(Dialogue.of(service.outputs(1), 0L, SQUARE, it -> it).outputs());
    sums.to(Dialogue.of(service.outputs(2), 0L, ADD, it -> it).outputs());
    long sum = last(service.outputs(0));
    Sampling.check(sum == expected(count), sum);
  }

  private static void stream(long count) {
    var adder = Dialogue.of(LazyList.range(0, count), 0L, ADD, it -> it);
    long sum = last(adder.outputs());
    Sampling.check(sum == count * (count - 1) / 2 && adder.result() == sum, sum);
  }

  /** Each partner echoes what it is sent, so one number goes round and round. */
  private static void partners(int partners, int steps) {
    Step<Long, Long, Long> count =
        (inputs, turns) ->
            Turn.of(inputs.tail(), LazyList.of(inputs.head() + 1), turns + 1, turns + 1 == steps);
    var echoes = Stream.generate(() -> new Tie<Long>("an echo")).limit(partners).toList();
    var dialogue =
        IDialogue.of(
            IntStream.range(0, partners)
                .mapToObj(
                    i -> i == 0 ? LazyList.cons(0L, echoes.get(i).list()) : echoes.get(i).list())
                .toList(),
            0L,
            Collections.nCopies(partners, count),
            it -> it);
    IntStream.range(0, partners).forEach(i -> echoes.get(i).to(dialogue.outputs(i)));
    Sampling.check(
        dialogue.result() == steps && dialogue.unused(0).head() == steps, dialogue.result());
  }

  private static Script<Term, Term, Term> serving(String partner, Step<Term, Term, Term> step) {
    return new Script<Term, Term, Term>().partner(partner, Step.reading(step));
  }

  /** The service counts, and lets whoever has answered take the next turn, with 256 in flight. */
  private static void liveSquares(Parley parley, int count) throws InterruptedException {
    var squarer =
        serving(
            "service",
            (inputs, state) ->
                Turn.next(
                    inputs.tail(),
                    LazyList.of(Term.of(inputs.head().asLong() * inputs.head().asLong())),
                    state));
    var adder =
        serving(
            "service",
            (inputs, sum) -> {
              Term total = Int.of(sum.asLong() + inputs.head().asLong());
              return Turn.next(inputs.tail(), LazyList.of(total), total);
            });
    Step<Term, Term, Term> pass =
        (inputs, state) ->
            Turn.next(inputs.tail(), LazyList.of(inputs.head()), state, Change.thenAnyone());
    Step<Term, Term, Term> another =
        (inputs, sent) ->
            sent.asLong() == count + PekkoSquares.WINDOW - 1
                ? Turn.last(inputs.tail(), LazyList.empty(), inputs.head())
                : Turn.next(
                    inputs.tail(),
                    sent.asLong() < count ? LazyList.of(sent) : LazyList.empty(),
                    Int.of(sent.asLong() + 1),
                    Change.thenAnyone());
    LiveDialogue service =
        parley.dialogue(
            "service",
            new Script<Term, Term, Term>().partner("squarer", pass).partner("adder", another),
            PekkoSquares.WINDOW);
    var helpers =
        List.of(parley.dialogue("squarer", squarer, 0), parley.dialogue("adder", adder, 0));
    for (LiveDialogue helper : helpers) {
      service.partner(
          helper.resident().name(),
          helper.partner("service", service.resident()).start().resident());
    }
    service
        .change(
            Change.send("squarer", LazyList.range(0, PekkoSquares.WINDOW).map(Term::of)),
            Change.thenAnyone())
        .join();
    Outcome outcome = service.start().await();
    Sampling.check(outcome.result("state").asLong() == expected(count), outcome);
  }

  private static void livePartners(Parley parley, int partners, int steps)
      throws InterruptedException {
    var script =
        new Script<Term, Term, Term>()
            .step(
                "count",
                Step.reading((inputs, _) -> {
                  Term next = Int.of(inputs.head().asLong() + 1);
                  return Turn.of(inputs.tail(), LazyList.of(next), next, next.asLong() == steps);
                }));
    IntStream.range(0, partners).forEach(i -> script.partner("p" + i, "count"));
    LiveDialogue hub = parley.dialogue("hub", script, 0);
    var echoes = new ArrayList<Resident>();
    for (int i = 0; i < partners; i++) {
      echoes.add(
          parley.resident(
              "p" + i,
              (message, context) ->
                  context.send(hub.resident(), "tell", message.args().getFirst())));
      hub.partner("p" + i, echoes.getLast());
    }
    Outcome outcome = hub.input("p0", 0).start().await();
    Sampling.check(outcome.result("state").asLong() == steps, outcome);
    echoes.forEach(Resident::stop);
  }
}
