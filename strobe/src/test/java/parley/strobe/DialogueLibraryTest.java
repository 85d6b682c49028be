package parley.strobe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import parley.dialogue.IDialogue;
import parley.dialogue.KnotException;
import parley.dialogue.Lazy;
import parley.dialogue.LazyList;
import parley.dialogue.Messages;
import parley.dialogue.Partners;
import parley.dialogue.Script;
import parley.dialogue.StepException;
import parley.dialogue.Tie;
import parley.dialogue.Turn;
import parley.kernel.RecordTerm;
import parley.kernel.Term;
import parley.scheme.Interpreter;
import parley.scheme.heap.Quota;
import parley.scheme.text.Parser;
import parley.scheme.text.Printer;

/** Holds the Java engine to {@code (parley dialogue)}, and runs Scheme's steps on Java's lists. */
class DialogueLibraryTest {
  private final Interpreter scheme = new Interpreter((_, _) -> {});

  private String run(String program) {
    Object value = null;
    for (Object form : new Parser(scheme.store, program, 0).readAll()) {
      value = scheme.evaluate(form, Quota.NONE);
    }
    return Printer.show(scheme.store, value, Printer.Style.WRITE);
  }

  /** A step that picks one input, skips some, sends some and may peek at partner 0. */
  private record Made(int pick, int skip, int send, int peek, int last) {
    Turn<Long, Long, Long> take(LazyList<Long> inputs, Long state, Partners<Long> partners) {
      if (inputs.drop(pick).isEmpty()) {
        return Turn.last(inputs, LazyList.of(-1L), state);
      }
      long next = (7 * state + inputs.get(pick)) % 101;
      LazyList<Long> outputs =
          inputs
              .take(next % (send + 1))
              .map(n -> n + state)
              .append(partners.unused("p0").take(peek));
      return Turn.of(inputs.without(pick).drop(skip), outputs, next, next < last);
    }

    @Override
    public String toString() {
      return "(made %d %d %d %d %d)".formatted(pick, skip, send, peek, last);
    }
  }

  private static final String MADE =
      """
      (define (made pick skip send peek last)
        (lambda (inputs state)
          (if (stream-null? (stream-drop pick inputs))
              (values inputs (stream -1) state #t)
              (let ((next (modulo (+ (* 7 state) (stream-ref inputs pick)) 101))
                    (unused (stream-drop skip (stream-append (stream-take pick inputs) (stream-drop (+ pick 1) inputs)))))
                (when (> skip 0) (stream-null? (stream-drop (- skip 1) (stream-append (stream-take pick inputs) (stream-drop (+ pick 1) inputs)))))
                (values unused
                        (stream-append (stream-map (lambda (n) (+ n state)) (stream-take (modulo next (+ send 1)) inputs))
                                       (stream-take peek (car (dialogue-left))))
                        next
                        (< next last))))))
      (define (shown streams) (map (lambda (s) (stream->list 25 s)) streams))
      (define (or-knot thunk)
        (guard (e ((and (error-object? e) (string=? "a knot" (substring (error-object-message e) 0 6))) 'knot)) (thunk)))
      """;

  private static String list(Stream<?> items) {
    return items.map(String::valueOf).collect(Collectors.joining(" ", "(", ")"));
  }

  private static Made made(Random random) {
    return new Made(
        random.nextInt(3),
        random.nextInt(2),
        random.nextInt(4),
        random.nextInt(2),
        random.nextInt(6));
  }

  private static IDialogue<Long, Long, Long> java(
      List<LazyList<Long>> inputs, List<Made> steps, long state) {
    var script = new Script<Long, Long, Long>();
    var named = new HashMap<String, LazyList<Long>>();
    for (int i = 0; i < steps.size(); i++) {
      script.partner("p" + i, steps.get(i)::take);
      named.put("p" + i, inputs.get(i));
    }
    return IDialogue.of(named, state, script, last -> 2 * last);
  }

  private static String shown(int partners, IntFunction<LazyList<Long>> lists) {
    return list(
        IntStream.range(0, partners)
            .mapToObj(i -> list(lists.apply(i).take(25).toList().stream())));
  }

  @Test
  void theJavaEngineGivesTheSameOutputsUnusedInputsAndResult() {
    run(MADE);
    for (int seed = 0; seed < 400; seed++) {
      var random = new Random(seed);
      int partners = 1 + random.nextInt(5);
      List<Made> steps = Stream.generate(() -> made(random)).limit(partners).toList();
      List<List<Long>> inputs =
          Stream.generate(() -> random.longs(random.nextInt(20), 0, 50).boxed().toList())
              .limit(partners)
              .toList();
      var dialogue = java(inputs.stream().map(LazyList::<Long>from).toList(), steps, seed);
      assertThat(
              list(
                  Stream.of(
                      shown(partners, dialogue::outputs),
                      shown(partners, dialogue::unused),
                      dialogue.result())))
          .as("seed %d", seed)
          .isEqualTo(
              run(
                  "(define d (i-dialogue (map list->stream '%s) %d (list %s) (lambda (n) (* 2 n))))"
                          .formatted(
                              list(inputs.stream().map(it -> list(it.stream()))),
                              seed,
                              steps.stream().map(Made::toString).collect(Collectors.joining(" ")))
                      + "(list (shown (dialogue-outputs d)) (shown (dialogue-unused d)) (dialogue-result d))"));
    }
  }

  @Test
  void tiedDialoguesGiveTheSameOutputsOrAreAKnotInBoth() {
    run(MADE);
    var kinds = new HashSet<Boolean>();
    for (int seed = 0; seed < 400; seed++) {
      var random = new Random(seed);
      Made first = made(random);
      Made second = made(random);
      int start = random.nextInt(40);
      var back = new Tie<Long>("back");
      LazyList<Long> there =
          java(List.of(LazyList.range(0, start).append(back.list())), List.of(first), seed)
              .outputs(0);
      back.to(java(List.of(there), List.of(second), 1).outputs(0));
      String outputs;
      try {
        outputs = list(there.take(6).toList().stream());
      } catch (KnotException e) {
        outputs = "knot";
      }
      kinds.add(outputs.equals("knot"));
      assertThat(outputs)
          .as("seed %d", seed)
          .isEqualTo(
              run(
                  """
                  (define-stream (back) (dialogue-outputs (dialogue (dialogue-outputs a) 1 %s values)))
                  (define a (dialogue (stream-append (stream-range 0 %d 1) (back)) %d %s values))
                  (or-knot (lambda () (stream->list 6 (dialogue-outputs a))))\
                  """
                      .formatted(second, start, seed, first)));
    }
    assertThat(kinds).hasSize(2);
  }

  @Test
  void theCallReturnsAtOnceAndAKnotNamesItsStreams() {
    run(
        """
        (define (ping inputs state) (values (stream-cdr inputs) (list (stream-car inputs)) state #f))
        (define (pong inputs state) (ping inputs state))
        (define-stream (back) (cadr (dialogue-outputs (trialogue (dialogue-outputs a) stream-null 0 pong ping values))))
        (define a (dialogue (back) 0 ping values))\
        """);
    assertThatThrownBy(() -> run("(dialogue-result a)"))
        .hasMessageContaining(
            "(inputs 0 of #<procedure ping>) (inputs 0 of #<procedure pong>) (inputs 0 of #<procedure ping>)");
    assertThatThrownBy(() -> run("(dialogue 3 0 ping values)"))
        .hasMessageContaining("a stream and a step for each partner");
  }

  @Test
  void everyWayToNeedOneselfIsAnError() {
    run("(define (stop inputs state) (values inputs '() state #t))");
    Map.of(
            "(define-stream (own) (dialogue-unused d)) (define d (dialogue (own) 0 stop values)) (stream-car (dialogue-unused d))",
                "a knot",
            "(define d (dialogue '() 0 stop (lambda (s) (dialogue-result d)))) (dialogue-result d)",
                "a knot",
            "(dialogue-result (dialogue '() 0 (lambda (in s) (values in (stream) s #f)) values))",
                "have read nothing and sent nothing",
            "(define-stream (own) (dialogue-outputs d)) (define d (dialogue (own) 0 (lambda (in s) (values (stream-drop 1 in) (stream-take 1 in) s #f)) values)) (dialogue-result d)",
                "a knot",
            "(define d (dialogue (stream (stream-car (dialogue-unused d))) 0 stop values)) (stream-car (dialogue-unused d))",
                "a knot",
            "(dialogue-result (dialogue '() 0 values values))", "must give four values")
        .forEach((program, message) ->
            assertThatThrownBy(() -> run(program)).hasMessageContaining(message));
  }

  @Test
  void aStepMaySkipAnyNumberOfInputsWithoutLooking() {
    assertThat(
            run(
                "(dialogue-result (dialogue (stream-from 0) 0 (lambda (in n) (if (< n 101000) (values (stream-drop 1 in) '() (+ n 1) #f) (values in '() (stream-car in) #t))) values))"))
        .isEqualTo("101000");
  }

  @Test
  void aResultHoldsNoneOfTheTurnsBeforeIt() {
    run(
        "(define (add in sum) (if (stream-null? in) (values in '() sum #t) (values (stream-cdr in) (list sum) (+ sum (stream-car in)) #f)))");
    Object form =
        new Parser(
                scheme.store,
                "(dialogue-result (dialogue (stream-range 0 100000) 0 add values))",
                0)
            .read();
    assertThat(scheme.evaluate(form, new Quota(Quota.UNLIMITED, 2 << 20, 2 << 20)))
        .isEqualTo(4_999_950_000L);
  }

  @Test
  void aTaughtStepComputesNoElementThatItOnlyMoves() {
    Lazy<Term> never = Lazy.later(() -> Term.of(Integer.parseInt("needed")));
    var turn =
        taught(
            "(values (stream-append (stream-take 1 inputs) (stream-drop 2 inputs)) (stream-take 1 inputs) state #f)",
            LazyList.delayed(List.of(never, Lazy.of(Term.of(1)), never)),
            0);
    assertThat(List.of(turn.unused().lazyHead(), turn.outputs().lazyHead())).containsOnly(never);
  }

  private static Turn<Term, Term, Term> taught(String body, LazyList<Term> inputs, Object state) {
    var steps = new TaughtSteps();
    steps.learn("(define count 0) (define (step inputs state) " + body + ")");
    steps.find("step").take(inputs, Term.of(state));
    return steps.find("step").take(inputs, Term.of(state));
  }

  @Test
  void aTaughtStepLeavesATailOfItsInputsAndReadsNoFurtherThanItMust() {
    LazyList<Term> unborn = new Tie<Term>("the third").list();
    LazyList<Term> inputs =
        LazyList.cons(
            Messages.of("a", 1), LazyList.cons(Messages.of("b", Messages.of("c")), unborn));
    for (String unused :
        List.of(
            "(stream-cdr (stream-cdr inputs))",
            "(stream-drop 2 inputs)",
            "(stream-append (stream-drop 2 inputs))")) {
      assertThat((Object) taught("(values " + unused + " '() state #f)", inputs, 0).unused())
          .isSameAs(unborn);
    }
    var turn =
        taught(
            "(values (stream-append (stream-take 1 inputs) (stream-drop 2 inputs)) (list (stream-ref inputs 1) '(d (1)) 5) state #t)",
            inputs,
            0);
    assertThat(turn.unused()).hasToString("[a(1), …]");
    assertThat(turn.outputs().toList()).hasToString("[b(c), d([1]), 5]");
    assertThat(turn.done()).isTrue();
    assertThatThrownBy(
            () -> taught("(values (stream-filter symbol? inputs) '() state #f)", inputs, 0))
        .hasMessageContaining("a tail of the inputs");
  }

  @Test
  void aTaughtStepIsPureAndKeepsTheKindsOfItsState() {
    Term state =
        Term.of(
            Map.of(
                "trips",
                List.of(Messages.of("trip", new BigDecimal("0.12345678901234567890123")))));
    assertThat(
            taught(
                    "(set! count (+ count 1)) (values inputs '() (cons (list 'counts count) state) #f)",
                    LazyList.empty(),
                    state)
                .state())
        .isEqualTo(((RecordTerm) state).with("counts", Term.of(List.of(1))));
    assertThatThrownBy(() -> taught("(car state)", LazyList.empty(), 0))
        .isInstanceOf(StepException.class)
        .hasMessageStartingWith("lesson:1:");
    assertThatThrownBy(() -> taught("(open-input-file \"x\")", LazyList.empty(), 0))
        .hasMessageContaining("unbound variable");
    assertThat(new TaughtSteps().find("map")).isNull();
  }
}
