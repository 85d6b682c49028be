package parley.scheme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import parley.kernel.Source;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Quota;
import parley.scheme.heap.Wrong;
import parley.scheme.library.Library;
import parley.scheme.library.Unhandled;
import parley.scheme.machine.Task;
import parley.scheme.text.Parser;
import parley.scheme.text.Printer;

class InterpreterTest {
  private static final Quota QUOTA = new Quota(5_000_000, 16 << 20, 4 << 20);

  private final StringBuilder printed = new StringBuilder();
  private final Interpreter scheme = new Interpreter((_, text) -> printed.append(text));

  private static String run(Interpreter scheme, String program) {
    Object value = Constant.UNSPECIFIED;
    for (Object form : new Parser(scheme.store, new Source("p.scm", program)).readAll()) {
      value = scheme.evaluate(form, QUOTA);
    }
    return Printer.show(scheme.store, value, Printer.Style.WRITE);
  }

  private String run(String program) {
    try {
      return run(scheme, program);
    } catch (Unhandled error) {
      return error.diagnostic().headline();
    } catch (Wrong unread) {
      return unread.place + ": " + unread.getMessage();
    }
  }

  /** Where Guile differs from R7RS, or has no such thing. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      quoteCharacter = '¬',
      value = {
        "(let ((x (list 1 2))) (set-cdr! (cdr x) x) x) § #0=(1 2 . #0#)",
        "(let ((x (list 1))) (list x x)) § ((1) (1))",
        "(let ((x (list 1)) (p (open-output-string))) (write-shared (list x x) p) (get-output-string p)) § \"(#0=(1) #0#)\"",
        "(equal? '#0=(a b . #0#) '#1=(a b a b . #1#)) § #t",
        "(equal? '#0=#(1 #0#) '#1=#(1 #(2 #1#))) § #f",
        "(list '|a b| '|| (string->symbol \"1\") '|x\\x41;| \"\\x7;\\x1b;\" #\\null) § (|a b| || |1| xA \"\\a\\x1b;\" #\\null)",
        "#!fold-case (list 'ABC #u8(1 255)) § (abc #u8(1 255))",
        "(eq? 'é 'e\u0301) § #t",
        "(define-library (l) (export (rename a b)) (import (scheme base)) (begin (define a 1))) (import (l)) b § 1",
        "(define (f a b) (+ a b)) (set! + -) (f 5 3) § 2",
        "(define (f a) (if (< a 1) 'yes 'no)) (define (< a b) #t) (f 5) § yes",
        "(define (car x) 'mine) (map cadr '((1 2))) § (2)",
        "(let () (define-record-type box (box v) box? (v unbox)) (box 3)) § #<box v: 3>",
        "(let ((a (amb 1 2 3)) (b (amb 1 2 3))) (require (= (+ a b) 5)) (list a b)) (try-again) § (3 2)",
        "(amb 1 2) (amb) § p.scm:1:11: error: there are no more choices",
        "(sort (filter odd? (iota 6)) >) § (5 3 1)",
        "(let ((n 2)) (define (f x) (if (= x 0) n (f (- x 1)))) (source f)) § (letrec ((n 2) (f (lambda (x) (if (= x 0) n (f (- x 1)))))) f)",
        "(define k 2) (define (g) k) (define (f) (g)) (definitions 'f) § (begin (define k 2) (define g (lambda () k)) (define f (lambda () (g))))",
        "(define-syntax m (syntax-rules () ((_ e) (let ((t 1)) (lambda () (list t e)))))) ((eval (source (let ((t 2)) (m t))))) § (1 2)",
        "(list (expt 1/2 0) (expt -1. (+ 1 (expt 10 30))) `(,@'(1) ,@2)) § (1 -1.0 (1 . 2))",
        "(stream-ref (stream-from 0) 30000) § 30000",
        "(let loop ((i 0)) (if (< i 300000) (apply loop (list (+ i 1))) (call/cc (lambda (k) i)))) § 300000"
      })
  void valuesAre(String program, String value) {
    assertThat(run(program)).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      quoteCharacter = '¬',
      value = {
        "(define (f x) (+ 1 (car x))) (f 5) § 1:20: error: car: expected a pair, got 5",
        "(list 1 (lenght 2)) § 1:9: error: unbound variable: lenght",
        "(define (f) (map car 5)) (f) § 1:13: error: map: expected a list, but it ends in 5",
        "(list (vector-ref (vector 1) 1)) § 1:7: error: vector-ref: expected an integer from 0 to 0, got 1",
        "(define (f a) a) (list (f)) § 1:24: error: f takes 1 argument, not 0",
        "(guard (e ((string? e) 1)) (error \"no good:\" 'x \"y\")) § 1:28: error: no good: x \"y\"",
        "(list (raise 'up)) § 1:7: error: nothing handles up",
        "(list (let ((x)) x)) § 1:7: error: let is not written this way",
        "(define-syntax m (syntax-rules () ((_ a) a))) (list (m)) § 1:53: error: no rule of m fits (m)",
        "(letrec ((a b) (b 1)) a) § 1:1: error: this variable has no value yet: b",
        "(import (no such)) § 1:1: error: there is no library (no such)",
        "(import (scheme file)) § 1:1: error: there is no library (scheme file)",
        "(eval '(set! car cdr) (environment '(scheme base))) § 1:8: error: a constant cannot be changed: car",
        "(source (let-syntax ((d (syntax-rules () ((_) 1)))) (lambda () (d)))) § 1:1: error: this has no source",
        "(source (let ((n 0)) (list (lambda () (set! n 1)) (lambda () n)))) § 1:1: error: two procedures share this variable",
        "(define-record-type t (mk) t? (x a) (x b)) § 1:1: error: two fields of a record have one name",
        "(sqrt -4) § 1:1: error: there are no complex numbers",
        "(list 1 (a \"b) § 1:12: this string has no end",
        "(a)) § 1:4: this bracket closes nothing"
      })
  void anErrorGivesItsPlace(String program, String error) {
    assertThat(run(program)).startsWith("p.scm:" + error);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(let loop () (loop))",
        "(let loop () (+ 1 (loop)))",
        "(let ((k (call/cc values))) (k k))",
        "(guard (e (#t 'caught)) (let loop () (loop)))",
        "(let loop ((l '())) (loop (cons 1 l)))",
        "(expt 7 (expt 10 12))",
        "(expt 7 50000000)",
        "(let loop ((n 3)) (loop (* n n)))",
        "(let loop ((n 1/3)) (loop (+ (* n n) 1/7)))",
        "(make-vector 100000000 0)",
        "(make-string 100000000)",
        "(make-list 100000000 0)",
        "(number->string (expt 7 3000000))",
        "(string->number (make-string 2000000 #\\7))",
        "(string->number \"#e1e999999999\")",
        "(write-simple '#0=(1 . #0#))",
        "(write (let loop ((x 1) (n 100)) (if (= n 0) x (loop (cons x x) (- n 1)))))",
        "(list-tail '#0=(1 . #0#) 100000000000)",
        "(let ((v (make-vector 100000 0))) (let loop () (vector-fill! v 1) (loop)))",
        "(apply string-append (make-list 100000 (make-string 100000)))",
        "(define-syntax m (syntax-rules () ((_ x) (m x)))) (m 1)",
        "(define-syntax m (syntax-rules () ((_ x ...) (m x ... x ...)))) (m 1)",
        "(define-syntax m (syntax-rules () ((_) (list (m) (m))))) (m)",
        "(eval (let loop ((x 1) (n 100)) (if (= n 0) x (loop (list '+ x x) (- n 1)))))",
        "(eval '#0=(list #0#))",
        "(define-syntax m (syntax-rules () ((_ () x) 'x) ((_ (a . r) x) (m r (x x))))) (m (1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1) 1)",
        "(eval (list 'import (make-list 3000 (string->symbol (make-string 1000000 #\\a)))))",
        "(read (open-input-string (string-append \"#\" (make-string 500000 #\\x130))))",
        "(define kept (make-string 2000000))",
        "(let loop ((p (open-output-string))) (display \"0123456789\" p) (loop p))"
      })
  void everyRunawayMeetsALimit(String program) {
    assertThat(run(program)).contains("error: ", "the limit");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(list %s)",
        "(let ((x 1)) %s)",
        "(lambda () (define x %s) x)",
        "`(a ,%s)",
        "(cond (#f 1) (else %s))",
        "(do ((i %s)) (#t))",
        "(guard (e (#f 1)) %s)",
        "(let loop () %s)",
        "(case 1 ((1) %s))"
      })
  void nestingUpToTheLimitFitsTheStackOfAThread(String form) throws Exception {
    String[] halves = form.split("%s", -1);
    var results =
        new FutureTask<>(() ->
            Stream.of(60, 5000)
                .map(depth ->
                    run(
                        "(define (nest n) (if (= n 0) 1 (let fill ((d '"
                            + halves[0]
                            + "here"
                            + halves[1]
                            + ")) (cond ((eq? d 'here) (nest (- n 1))) ((pair? d) (map fill d)) (else d))))) (eval (nest "
                            + depth
                            + "))"))
                .toList());
    new Thread(null, results, "small", 1 << 20).start();
    assertThat(results.get().getFirst()).doesNotContain("error");
    assertThat(results.get().getLast()).contains("nests deeper than the limit");
  }

  @Test
  void dataOfAnyDepthIsWrittenAndCompared() {
    assertThat(
            run(
                "(define (nest) (do ((n 0 (+ n 1)) (x '() (list x))) ((= n 30000) x))) (write (nest)) (equal? (nest) (nest))"))
        .isEqualTo("#t");
    assertThat(printed).hasSize(60_002);
  }

  @Test
  void noArgumentsMakeAProcedureOrAFormThrowAnythingButAnError() {
    List<String> values =
        List.of(
            "0",
            "2",
            "-1",
            "1/2",
            "2.5",
            "+nan.0",
            "100000000000000000000",
            "'a",
            "\"\"",
            "\"é😀\"",
            "#\\a",
            "#t",
            "'()",
            "'(1 2)",
            "'((a . 1) b)",
            "(list 'x 'y)",
            "(vector 1)",
            "(bytevector 1)",
            "car",
            "(lambda x 1)",
            "(open-input-string \"a\")",
            "(open-output-string)",
            "stream-null",
            "(delay 1)",
            "x",
            "(x y)",
            "((x 1))",
            "(_ ...)",
            "else",
            "(x . y)",
            "#(x ...)");
    var random = new Random(1);
    for (String name : Library.STANDARD.names(false).distinct().toList()) {
      var fresh = new Interpreter((_, _) -> {});
      for (int round = 0; round < 120; round++) {
        String program =
            "("
                + Printer.symbol(name)
                + random
                    .ints(round % 6, 0, values.size())
                    .mapToObj(i -> " " + values.get(i))
                    .collect(Collectors.joining())
                + ")";
        try {
          fresh.evaluate(
              new Parser(fresh.store, program, 0).read(), new Quota(20_000, 1 << 20, 1 << 20));
        } catch (RuntimeException e) {
          assertThat(e).as(program).isInstanceOf(Unhandled.class);
        }
      }
    }
  }

  @Test
  void aPausedTaskIsStoredWithItsClosuresAndContinuations() {
    run(
        "(define-record-type cell (cell v) cell? (v get put!)) (define-syntax twice (syntax-rules () ((_ e) (* 2 e)))) (define c (cell 1/3)) (define p (make-parameter 1)) (define out (open-output-string)) (define k #f)"
            + "(define (deep n) (if (= n 0) (do ((i 0 (+ i 1))) ((= i 400000) (call/cc (lambda (here) (set! k here) (p))))) (+ 1 (deep (- n 1)))))");
    Interpreter now = scheme;
    Task task =
        scheme.task(
            "eval",
            new Parser(
                    scheme.store,
                    "(parameterize ((p 5)) (dynamic-wind (lambda () (write 'in out)) (lambda () (car (map deep '(1000)))) (lambda () (write (expt 2 70) out))))",
                    0)
                .read());
    int pauses = 0;
    Object value;
    for (; (value = now.advance(task, QUOTA)) == null; pauses++) {
      var held = new Object[] {task};
      Interpreter from = now;
      Interpreter to = new Interpreter((_, _) -> {});
      byte[] image =
          Image.write(
              Library.STANDARD,
              walker -> {
                from.walk(walker);
                walker.part(held[0]);
              });
      Image.read(
          Library.STANDARD,
          image,
          walker -> {
            to.walk(walker);
            held[0] = walker.part(null);
          });
      image[image.length / 2]++;
      assertThatThrownBy(() -> Image.read(Library.STANDARD, image, to::walk))
          .hasMessageContaining("damaged");
      now = to;
      task = (Task) held[0];
    }
    assertThat(pauses).isGreaterThan(3);
    assertThat(value).isEqualTo(1005L);
    assertThat(run(now, "(k 7)")).isEqualTo("1007");
    assertThat(run(now, "(list (twice (get c)) (get-output-string out))"))
        .isEqualTo("(2/3 \"in1180591620717411303424in1180591620717411303424\")");
  }
}
