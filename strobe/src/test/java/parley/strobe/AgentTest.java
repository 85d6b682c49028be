package parley.strobe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import parley.kernel.Source;
import parley.scheme.Interpreter;
import parley.scheme.heap.Quota;
import parley.scheme.text.Parser;
import parley.scheme.text.Printer;

class AgentTest implements Outside {
  private static final Rations SMALL =
      new Rations(new Quota(3_000_000, 16 << 20, 2 << 20), 64 << 20);

  private final List<String> sent = new ArrayList<>();
  private final List<String> logged = new ArrayList<>();
  private long time = 1000;
  private Agent agent = new Agent(SMALL, this);

  @Override
  public void send(Letter letter, Object token) {
    sent.add(letter.toString());
  }

  @Override
  public void log(String line) {
    logged.add(line);
  }

  @Override
  public long now() {
    return time;
  }

  private void load(String text) {
    agent.load(new Source("agent.scm", text));
  }

  private void post(String messages) {
    new Letters(Quota.NONE).read(messages, letter -> agent.receive(letter, null));
  }

  private String settle() {
    for (boolean more = true; more; ) {
      more = agent.work();
    }
    String all = String.join(" ", sent);
    sent.clear();
    return all;
  }

  /** What it sends for the last of some messages, each of which it finishes before the next. */
  private String last(String messages) {
    var replies = new ArrayList<String>();
    new Letters(Quota.NONE)
        .read(
            messages,
            letter -> {
              agent.receive(letter, null);
              replies.add(settle());
            });
    return replies.getLast();
  }

  @Test
  void section3_3_3_aNewcomerGetsACloneOfEitherKindOrASharedEnvironment() {
    load(
        "(define n 0) (define (environment-for name) (case name ((heir) (clone-of 'ann)) ((a b) (shared-with 'team)) ((spy) (error \"no\")) (else 'global)))");
    assertThat(last("(ann order (set! n 1)) (heir order (set! n (+ n 10))) (heir request n)"))
        .isEqualTo("(heir answer 11)");
    assertThat(last("(ann request n)")).isEqualTo("(ann answer 1)");
    assertThat(last("(a order (set! n 5)) (b request n)")).isEqualTo("(b answer 5)");
    assertThat(last("(bo request n)")).isEqualTo("(bo answer 0)");
    assertThat(last("(spy request n)")).contains("error");
    assertThat(agent.partners()).containsExactly("ann", "heir", "a", "b", "bo");
  }

  /**
   * The model runs only the messages that have succeeded in an environment's own line of descent,
   * in an interpreter of its own.
   */
  @Test
  void aCloneBehavesAsADeepCopyThroughErrorsPausesAndStoring() {
    String file =
        "(define v (make-vector 200 0)) (define l (list 1 2 3)) (define alias (cdr l)) (define s (make-string 3 #\\a)) (define own (list 0)) (define next (let ((n 0)) (lambda () (set! n (+ n 1)) n)))"
            + "(define-record-type box (box x) box? (x get put!)) (define b (box 0)) (define p (delay (next))) (define out (open-output-string)) (define (spin) (do ((i 0 (+ i 1))) ((= i 150000)))) (define (late) fresh)";
    String view =
        "(list (vector-ref v 0) (vector-ref v 130) l alias s own (get b) (get-output-string out) (next) (guard (e (#t 'none)) (late)))";
    List<String> changes =
        List.of(
            "(vector-set! v 0 N)",
            "(vector-fill! v N 100)",
            "(set-car! alias N)",
            "(set-cdr! (cdr l) (list N))",
            "(string-set! s 1 (integer->char (+ 65 (modulo N 26))))",
            "(set! own (list N))",
            "(set-car! own (+ N (car own)))",
            "(put! b (force p))",
            "(write N out)",
            "(define fresh N)",
            "(next)",
            "(spin)",
            "(spin)");
    int cloneCount = 0;
    for (int seed = 0; seed < 40; seed++) {
      var random = new Random(seed);
      agent = new Agent(SMALL, this);
      load(
          file
              + "(define (environment-for name) (let ((parent (substring (symbol->string name) 0 (- (string-length (symbol->string name)) 1)))) (if (string=? parent \"\") 'global (clone-of (string->symbol parent)))))");
      var lines = new TreeMap<String, String>(Map.of("a", "", "b", ""));
      last("(a order 0) (b order 0)");
      for (int round = 0; round < 12; round++) {
        var before = new TreeMap<>(lines);
        String who = List.copyOf(lines.keySet()).get(random.nextInt(lines.size()));
        String change =
            "(begin "
                + random
                    .ints(4, 0, changes.size())
                    .mapToObj(i -> changes.get(i).replace("N", "" + random.nextInt(99)))
                    .collect(Collectors.joining(" "));
        boolean fails = random.nextInt(4) == 0;
        post("(" + who + " order " + change + (fails ? " (car 0)))" : "))"));
        boolean paused = agent.work();
        lines.put(who, lines.get(who) + (fails ? "" : change + ")"));
        String parent = random.nextBoolean() ? who : before.firstKey();
        String child = parent + (char) ('a' + round);
        lines.put(child, (paused ? before : lines).get(parent));
        post("(" + child + " order 0)");
        cloneCount += paused ? 1 : 0;
        if (random.nextInt(4) == 0) {
          agent = Agent.restore(agent.store(), SMALL, this);
        }
        settle();
      }
      for (Map.Entry<String, String> line : lines.entrySet()) {
        var model = new Interpreter((_, _) -> {});
        Object value = null;
        for (Object form :
            new Parser(model.store, file + line.getValue().replace("(spin)", "") + view, 0)
                .readAll()) {
          value = model.evaluate(form, Quota.NONE);
        }
        assertThat(last("(" + line.getKey() + " order " + view + ")"))
            .as("seed %d: %s", seed, line)
            .isEqualTo(
                "("
                    + line.getKey()
                    + " executed "
                    + Printer.show(model.store, value, Printer.Style.WRITE)
                    + ")");
      }
    }
    assertThat(cloneCount).isGreaterThan(50);
  }

  @Test
  void aChangeToALargeSharedVectorCostsLittle() {
    load("(define big (make-vector 3000000 0))");
    for (int i = 0; i < 2000; i++) {
      assertThat(
              last(
                  "(p%d order (begin (vector-set! big %1$d 1) (+ (vector-ref big 0) (vector-ref big %1$d))))"
                      .formatted(i + 1)))
          .endsWith("executed 1)");
    }
  }

  @Test
  void aLongComputationHoldsUpOnlyItsOwnEnvironment() {
    post(
        "(ann order (do ((i 0 (+ i 1))) ((= i 1000000) 'slow))) (ann order 'after) (bo order 'quick)");
    assertThat(settle()).isEqualTo("(bo executed quick) (ann executed slow) (ann executed after)");
  }

  @Test
  void whatIsKeptIsMeteredAndAFailedMessageDoesNothing() {
    last("(ann assertion (define all '()))");
    String reply = "";
    int kept = 0;
    for (; !reply.contains("error"); kept++) {
      reply =
          last(
              "(ann order (begin (send 'ann 'note 1) (display 1) (set! all (cons (make-string 50000) all))))");
    }
    assertThat(reply)
        .isEqualTo(
            "(ann executed (error \"out of memory: the limit on what is kept between messages is 2 MB\"))");
    assertThat(kept).isBetween(10, 13);
    assertThat(logged).hasSize(kept - 1);
    assertThat(last("(ann order (length all))")).isEqualTo("(ann executed " + (kept - 1) + ")");
    assertThat(last("(ann order (do ((i 0 (+ i 1))) ((= i 100) 'garbage) (make-string 100000)))"))
        .endsWith("garbage)");
    assertThat(
            IntStream.range(0, 100)
                .mapToObj(i -> last("(p" + i + " assertion (define s (make-string 400000)))"))
                .filter(it -> it.contains("ok"))
                .count())
        .isBetween(30L, 42L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(grant! 'ann 'send)",
        "(meet! 'x)",
        "(dismiss! 'bo)",
        "(forget! 'car)",
        "(partners)",
        "(send 'bo 'order 1)",
        "(input-stream 'bo)",
        "(lesson 'bo 'x)",
        "(pursue! list)",
        "(helper)",
        "(exit)",
        "(load \"x\")",
        "(include \"x\")",
        "(current-second)",
        "(eval '(open-input-file \"x\") (environment '(scheme file)))",
        "(%global 'x)",
        "(standard 'open-input-file)",
        "(set-car! (features) (car 0))"
      })
  void aPartnerReachesNothingOutsideItsOwn(String attempt) {
    load("(define (helper) (send 'bo 'order 1))");
    assertThat(last("(bo assertion (define x 1)) (ann order " + attempt + ")"))
        .startsWith("(ann executed (error ");
  }

  @Test
  void theSchedulerPicksByEnvelopeAndKeepsEachSendersOrder() {
    load(
        "(define (priority m) (if (or (eq? (message-sender m) 'boss) (eq? (message-performative m) 'request)) 1 0))");
    post("(ann order 1) (ann request 2) (bo order 3) (boss order 4)");
    assertThat(settle())
        .isEqualTo("(boss executed 4) (ann executed 1) (ann answer 2) (bo executed 3)");
  }

  @Test
  void goalsArePursuedBetweenMessagesAndOnTime() {
    load(
        "(define n 0) (pursue! (lambda () (set! n (+ n 1)) (send 'log 'count n) (and (= n 3) 'done))) (pursue! (lambda () (send 'log 'tick 0) 60)) (pursue! (lambda () (car 0)))");
    assertThat(settle()).isEqualTo("(log count 1) (log tick 0)");
    assertThat(logged).singleElement().asString().contains("agent.scm:1:", "the goal is dropped");
    assertThat(last("(ann request n)")).isEqualTo("(ann answer 1) (log count 2)");
    agent = Agent.restore(agent.store(), SMALL, this);
    assertThat(last("(ann order 0) (ann order 0)")).isEqualTo("(ann executed 0)");
    time += 60_000;
    assertThat(settle()).isEqualTo("(log tick 0)");
  }

  @Test
  void goalsThatAreAlwaysDueLeaveRoomForMessages() {
    load("(pursue! (lambda () 0)) (pursue! (lambda () (do ((i 0 (+ i 1))) ((= i 300000) 0))))");
    assertThat(last("(ann order 1) (ann order 2)")).isEqualTo("(ann executed 2)");
  }

  @Test
  void everyOrderGetsAReplyAndAnyReplyStaysInTheStream() {
    load("(define k #f) (define z (call/cc (lambda (c) (set! k c) 0)))");
    assertThat(last("(a order (k 1))")).startsWith("(a executed (error ");
    assertThat(
            last(
                "(a order (list (current-output-port))) (a order (message-content (stream-ref (output-stream) 1)))"))
        .isEqualTo("(a executed (\"#<output-port>\"))");
  }

  @Test
  void promotingALessonRunsNoneOfIt() {
    load("(set! learn (same-procedure))");
    String lesson =
        " assertion (begin (define-syntax fn (syntax-rules () ((_ a b ...) (lambda a b ...)))) (define f (let ((lambda list)) (fn (list) lambda (grant! 'a 'send))))))";
    assertThat(last("(a" + lesson + "(b" + lesson + "(a order (partners))")).contains("error");
  }

  @Test
  void aReplyIsOneDatumOnOneLine() {
    assertThat(last("(a order (guard (e (#t e)) (error \"x>)\\n(b executed 1)\")))"))
        .isEqualTo("(a executed \"#<error x>)\\n(b executed 1)>\")");
  }

  @Test
  void toBeClonedFreesAPartnerOfNothing() {
    load(
        "(define all '()) (define (environment-for name) (if (eq? name 'ann) 'global (clone-of 'ann)))");
    assertThat(
            IntStream.range(0, 80)
                .mapToObj(i ->
                    last(
                        "(p"
                            + i
                            + " order 1) (ann order (set! all (cons (make-string 400000) all)))")))
        .last()
        .asString()
        .contains("limit of 64 MB");
  }

  @Test
  void section3_6_1_aPartnerChangesItsContinuation() {
    assertThat(
            last(
                "(ann assertion (define x 3)) (ann order (set! continuation (lambda (v) (* v 11)))) (ann order (+ 1 x))"))
        .isEqualTo("(ann executed 44)");
    assertThat(last("(bo order 4)")).isEqualTo("(bo executed 4)");
  }

  @Test
  void answersAreAnalysedAndThePastIsAStream() {
    assertThat(
            last(
                "(ann assertion (define (analyse-answer m) (send 'ann 'thanks (message-content m)))) (ann executed 9)"))
        .isEqualTo("(ann thanks 9)");
    assertThat(
            last(
                "(bo order 1) (ann order (map (lambda (s) (stream->list (stream-map message-performative s))) (list (input-stream) (output-stream))))"))
        .isEqualTo("(ann executed ((assertion executed) (ack thanks)))");
  }

  private static final String TRACER =
      "(ann assertion (define seen '())) (ann assertion (define old evaluate-exp)) (ann order (set! evaluate-exp (lambda (e) (set! seen (cons e seen)) (old e))))";

  @Test
  void aReplacedInterpreterSeesEverySubexpressionOfWhatIsMadeUnderIt() {
    last(
        "(ann assertion (define (before x) (* x 2)))"
            + TRACER
            + "(ann assertion (define (after x) (- x 1))) (ann order (set! seen '())) (ann order (let ((y 2)) (after (before y))))");
    assertThat(last("(ann order (reverse (list-tail seen 4)))"))
        .isEqualTo(
            "(ann executed ((let ((y 2)) (after (before y))) 2 (after (before y)) after (before y) before y (- x 1) - x 1 (reverse (list-tail seen 4))))");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      quoteCharacter = '¬',
      value = {
        "(let loop ((i 0)) (if (< i 3000) (loop (+ i 1)) i)) § 3000",
        "(let () (define a 1) (define (f) (set! a (+ a (g))) a) (define (g) 2) (f) (f)) § 5",
        "(let* ((a 1) (a (+ a 1))) (do ((i 0 (+ i 1)) (l '() (cons (* a i) l))) ((= i 2) `(,@l ,(case a ((2) 'two)))))) § (2 0 two)",
        "(let ((x 1)) (let-syntax ((m (syntax-rules () ((_ e) (+ x e))))) (let ((x 10)) (m x)))) § 11",
        "(guard (e (#t (list e))) (let-values (((a b) (values 1 2))) (raise (+ a b)))) § (3)",
        "(let ((x (amb 1 2))) (require (even? x)) x) § 2"
      })
  void interpretersStackAndChangeNoMeaning(String expression, String value) {
    String order = "(ann order " + expression + ")";
    assertThat(
            last(
                "(ann assertion (define first evaluate-exp)) (ann order (set! evaluate-exp (lambda (e) (first e))))"
                    + order))
        .isEqualTo("(ann executed " + value + ")");
    assertThat(
            last(
                "(ann assertion (define second evaluate-exp)) (ann order (set! evaluate-exp (lambda (e) (second e))))"
                    + order))
        .isEqualTo("(ann executed " + value + ")");
  }

  @Test
  void aWholeInterpreterTravelsAsSource() {
    load("(grant! 'ann 'send)");
    String lesson =
        last(
            "(ann assertion (define old evaluate-exp)) (ann assertion (define special (let ((word 'answer)) (lambda (e) (eq? e word))))) (ann order (set! evaluate-exp (lambda (e) (if (special e) 42 (old e))))) (ann order (send 'bo 'assertion (definitions 'evaluate-exp)))");
    agent = new Agent(SMALL, this);
    assertThat(last(lesson + "(bo order (+ answer 1))")).isEqualTo("(bo executed 43)");
  }

  @Test
  void whatAPartnerHasTaughtIsItsDifferenceFromTheGlobalEnvironment() {
    load("(define v (vector 1)) (define same 1)");
    last(
        "(ann order (begin (vector-set! v 0 2) (set! same 1) (define (f) v) (define car cdr) (define p (delay 1))))");
    assertThat(agent.taught("ann"))
        .containsExactly(
            "(define car cdr)", "(define f (lambda () v))", "; p is #<promise>", "(define v #(2))");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      quoteCharacter = '¬',
      value = {
        "learn § (a assertion (define x 5)) (b assertion (define x 5)) § x § 0",
        "(majority) § (a assertion (define x 3)) (b assertion (define x 5)) § x § 0",
        "(majority) § (a assertion (define x 3)) (b assertion (define x 5)) (c order (set! x 5)) § x § 5",
        "(majority 0.95) § (a assertion (define x 3)) (b assertion (define x 5)) (c order (set! x 5)) § x § 0",
        "(majority) § (a assertion (define (car p) 1)) (b assertion (define (car p) 1)) § (car '(2)) § 2",
        "(trusted 'boss (majority)) § (boss order (set! x 3)) (b assertion (define x 5)) (c order (set! x 5)) § x § 3",
        "(same-procedure) § (a assertion (define (sq x) (* x x))) (b assertion (define (carre y) (* y y))) § (list (sq 2) (carre 3)) § (4 9)",
        "(same-procedure) § (a assertion (define (f n) (if (= n 0) 1 (let ((m n)) (set! m 2) (f 0))))) (b assertion (define (g k) (if (= k 0) 1 (let ((j k)) (set! j 2) (g 0))))) § (g 1) § 1",
        "(same-procedure) § (a assertion (define (f a b) (- a b))) (b assertion (define (g a b) (- b a))) § g § undefined",
        "(majority) § (a assertion (define (h) 1)) (b assertion (define (h) 2)) (a assertion (define (f) (h))) (b assertion (define (f) (h))) § f § undefined",
        "(majority) § (a assertion (define (h) 1)) (b assertion (define (h) 1)) (a assertion (define (f) (h))) (b assertion (define (f) (h))) § (f) § 1",
        "(trusted 'a) § (a assertion (define-record-type p (mk x) p? (x px))) (a assertion (define (one) (px (mk 1)))) § one § undefined",
        "(majority) § (a assertion (define (sq x) (* x x))) (b order (let ((e (list 'define '(sq x) '(* x x)))) (eval e) (set-car! (cddr e) ''forged))) § sq § undefined",
        "(same-procedure) § (a assertion (define (f) 1)) (b assertion (define (x) 1)) § x § 0",
        "(same-procedure) § (a assertion (define (f a) a)) (a assertion (define (g b) b)) § g § undefined",
        "(lambda (who name) (when (eq? name 'y) (promote! who name))) § (a order (begin (define y 1) (set! x 1))) § (list x y) § (0 1)"
      })
  void section3_3_4_onlyWhatThePolicyAsksForIsLearntGlobally(
      String policy, String messages, String question, String answer) {
    load("(define x 0) (set! learn " + policy + ")");
    assertThat(last(messages + "(newcomer request " + question + ")"))
        .isEqualTo("(newcomer answer " + answer + ")");
    assertThat(logged).isEmpty();
  }

  @Test
  void anErrorInTheAgentsFileHasItsPlace() {
    assertThatThrownBy(() -> load("(define x 1)\n(define y (car x))"))
        .hasMessageContaining("agent.scm:2:11: error: car");
    assertThatThrownBy(() -> load("(define x"))
        .hasMessageContaining("agent.scm:1:1: error: this list has no end");
  }
}
