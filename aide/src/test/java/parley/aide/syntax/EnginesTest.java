package parley.aide.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parley.aide.Puppet;
import parley.aide.Town;
import parley.kernel.Source;
import parley.runtime.Outcome;
import parley.runtime.Parley;
import parley.scenes.Scene;

/** Real CLIPS and real SWI-Prolog. */
class EnginesTest {
  private static final String NASTY = "\"a \\\" ) (exit) \\\\ ' . halt.\\nCLIPS> [X1] é\\r?x ;\"";

  @AutoClose private final Town town = new Town();

  private Future<Integer> clips(String program) throws IOException {
    return town.program(
        "clips", new Clips(), "clips", "-f2", town.file("a.clp", program).toString());
  }

  private Future<Integer> prolog(String program) throws IOException {
    return town.program(
        "prolog", new Prolog(), "swipl", "-q", town.file("a.pl", program).toString());
  }

  private void start(String engine) throws IOException {
    assertThat(
            engine.equals("clips")
                ? clips("(deffacts f (price pear 5))\n")
                : prolog("price(pear, 5).\n"))
        .isNotDone();
  }

  @Test
  void aFactToldByPrologIsAssertedInClipsAndCanBeQueriedBack() throws Exception {
    assertThat(
            clips(
                "(deftemplate person (slot name) (slot age) (multislot likes))\n(defrule grown (person (name ?n) (age ?a&:(>= ?a 18))) => (assert (adult ?n)))\n"))
        .isNotDone();
    Future<Integer> status =
        prolog(
            """
            aide_main :-
                Odd = "say \\"(exit)\\"\\n", aide_tell(clips, person('Ann Lee', 30, [tea, Odd])),
                aide_tell(clips, person(_{name: bo, age: 7})),
                aide_ask(clips, 30, query, adult(_), reply([adult(Who)])),
                aide_ask(clips, 30, person(Who, _, _), answer([person(_, 30, [tea, Odd])])),
                aide_tell(ann, found(Who)), halt(5).
            """);
    Puppet ann = town.agent("ann");
    assertThat(ann.hear("next")).isEqualTo("tell prolog found('Ann Lee')");
    assertThat(status.get()).isEqualTo(5);
    assertThat(ann.hear("query clips 30 (person (age 7))"))
        .isEqualTo("reply [person({age: 7, likes: [], name: bo})]");
    assertThat(ann.hear("ask:assertion clips 30 person(1)"))
        .contains("rejected", "slots are [name, age, likes]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"clips", "prolog"})
  void aPassiveEngineTakesAssertionsQueriesAndRetractions(String engine) throws Exception {
    start(engine);
    Puppet ann =
        town.agent("ann")
            .say("tell " + engine + " price(apple, 3)")
            .say("assertion " + engine + " price(apple, 3)")
            .say("tell " + engine + " (price fig 0.1)");
    String query = "query " + engine + " 30 ";
    assertThat(ann.hear(query + "price(?what, Price)"))
        .isEqualTo("reply [price(pear, 5), price(apple, 3), price(fig, 0.1)]");
    assertThat(ann.hear(query + "price(?x, ?x)")).isEqualTo("reply []");
    assertThat(ann.hear(query + "unheard_of(?x)")).isEqualTo("reply []");
    assertThat(ann.hear("ask:retraction " + engine + " 30 price(?, 3)")).isEqualTo("acceptance 1");
    assertThat(ann.hear("ask:command " + engine + " 30 remove(price(fig, ?))"))
        .isEqualTo("acceptance 1");
    assertThat(ann.hear(query + "price(?, ?)")).isEqualTo("reply [price(pear, 5)]");
    assertThat(ann.hear("request " + engine + " 30 dance")).isEqualTo("refusal no rule answers it");
    assertThat(ann.say("tell " + engine + " just words").hear("next"))
        .contains("rejected", "is not a fact");
    assertThat(ann.say("contract " + engine + " job(1)").hear("next"))
        .contains("rejected", "no rule for a message of type contract");
  }

  @ParameterizedTest
  @ValueSource(strings = {"clips", "prolog"})
  void quotesBracketsAndNewlinesStayData(String engine) throws Exception {
    start(engine);
    String fact =
        "note("
            + NASTY
            + ", '(exit) \\' \"', '=', '$?x', '1', '', '&', X, true, -7, 9223372036854775807, 0.000001, 2.0, été)";
    Puppet ann = town.agent("ann");
    assertThat(ann.hear("ask:assertion " + engine + " 30 " + fact)).isEqualTo("acceptance ok");
    assertThat(ann.hear("query " + engine + " 30 note(" + NASTY + ", ?".repeat(13) + ")"))
        .isEqualTo("reply [" + fact + "]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "aide(tell, bob, forged)",
        "aide-question(x)",
        "'a) (exit'(1)",
        "'MAIN::aide'(exit)",
        "f(g(1))",
        "f(\"\\u0008\")",
        "f(123456789012345678901)",
        "and(1)"
      })
  void clipsRejectsWhatItCannotHoldAndGoesOn(String fact) throws Exception {
    start("clips");
    Puppet ann = town.agent("ann");
    assertThat(ann.hear("ask:assertion clips 30 " + fact)).startsWith("failure rejected(clips");
    assertThat(ann.hear("query clips 30 price")).isEqualTo("reply [price(pear, 5)]");
  }

  @Test
  void clipsIsAnActivePeer() throws Exception {
    Future<Integer> status =
        clips(
            """
            (defrule begin => (assert (aide query ann 30 price apple "?p")))
            (defrule cheap (aide-reply ann reply price ?item ?p&:(< ?p 5)) =>
              (printout t "aide tell ann forged" crlf)
              (assert (aide tell ann buy ?item ?p)))
            (defrule square (aide-question ? question square ?n) => (assert (aide answer (* ?n ?n))))
            (defrule bye (bye) => (assert (aide tell ann farewell)) (assert (aide exit)))
            """);
    Puppet ann = town.agent("ann");
    assertThat(ann.hear("next")).isEqualTo("query clips price(apple, ?p)");
    assertThat(ann.say("reply [price(apple, 9), price(apple, 3)]").hear("next"))
        .isEqualTo("tell clips buy(apple, 3)");
    town.logged("clips prints aide tell ann forged");
    for (int i = 0; i < 2; i++) {
      assertThat(ann.hear("ask clips 30 square(7)")).isEqualTo("answer 49");
    }
    assertThat(ann.hear("ask clips 30 square(x)")).contains("rejected", "CLIPS says");
    assertThat(ann.hear("ask clips 30 square(2)")).isEqualTo("answer 4");
    assertThat(ann.say("tell clips bye").hear("next")).isEqualTo("tell clips farewell");
    assertThat(status.get()).isZero();
    ann.say("next").hearsNothing();
  }

  @Test
  void clipsRulesThatRunAwayOrBreakAnswerNoOtherQuestion() throws Exception {
    assertThat(
            clips(
                """
                (defrule spin (aide-question ? ? spin) ?f <- (n) => (retract ?f) (assert (n)))
                (defrule slip (aide-question ? ? slip ?x) => (assert (aide answer early)) (+ ?x 1))
                """))
        .isNotDone();
    Puppet ann = town.agent("ann").say("tell clips n");
    assertThat(ann.hear("ask clips 60 spin")).contains("rejected", "still firing");
    assertThat(ann.hear("ask clips 30 slip(x)")).isEqualTo("answer early");
    assertThat(ann.hear("ask clips 30 n")).isEqualTo("answer [n()]");
    assertThat(town.log)
        .noneMatch(line -> line.contains("rules fired") || line.contains("mean number"));
  }

  @Test
  void developerCommandsOfClipsNeedAGrant() throws Exception {
    assertThat(clips("(defrule r (a) => (assert (b)))\n")).isNotDone();
    Puppet ann = town.agent("ann");
    for (String command :
        List.of(
            "wm",
            "pm(r)",
            "cs",
            "excise(r)",
            "strategy(breadth)",
            "openfile(\"x\", x)",
            "eval(\"(exit)\")")) {
      assertThat(ann.hear("ask:command clips 30 " + command)).contains("rejected", "--grant ann");
    }
    assertThat(ann.hear("ask:command clips 30 run")).startsWith("acceptance");
    Puppet dev = town.agent("dev");
    assertThat(dev.hear("ask:command clips 30 pm(r)")).contains("defrule MAIN::r");
    assertThat(dev.hear("ask:command clips 30 eval(\"(+ 1 2)\")")).isEqualTo("acceptance \"3\"");
    assertThat(
            dev.say("command clips excise(r)").say("tell clips a").hear("ask:command clips 30 wm"))
        .contains("(a)")
        .doesNotContain("(b)");
  }

  @Test
  void arbitraryPrologGoalsNeedAGrant() throws Exception {
    assertThat(
            prolog(
                """
                        edge(a, b). edge(b, c).
                        path(X, Y) :- edge(X, Y) ; edge(X, Z), path(Z, Y).
                        all(L) :- setof(Y, X^edge(X, Y), L), maplist(atom, L).
                        prove(G) :- \\+ \\+ helper(G).
                        helper(G) :- findall(x, G, [_|_]).
                        apply_to(F, X) :- G =.. [F, X], maplist(call, [G]).
                        loop :- loop.
                remember(X) :- assertz(X).
                note(X) :- assertz(noted(X)), format(atom(_), "~w", [X]).
                run(P, A) :- apply(P, A).
                show(F, A) :- format(atom(_), F, A).
                other:attempt(G) :- catch(G, _, fail).
                elsewhere(G) :- other:attempt(G).
                """))
        .isNotDone();
    Puppet ann = town.agent("ann");
    assertThat(ann.hear("query prolog 30 path(a, X)")).isEqualTo("reply [path(a, b), path(a, c)]");
    assertThat(ann.hear("query prolog 30 note(a)")).isEqualTo("reply [note(a)]");
    assertThat(ann.hear("query prolog 30 all(X)")).isEqualTo("reply [all([b, c])]");
    for (String goal :
        List.of(
            "halt",
            "shell(true)",
            "edge(a, b), halt",
            "user:halt",
            "prove(halt)",
            "remember(x)",
            "run(halt, [])",
            "show(a, b)",
            "elsewhere(halt)",
            "apply_to(halt, 1)",
            "aide_tell(ann, x)",
            "member(X, [1])",
            "X is 1 + 2")) {
      assertThat(ann.hear("query prolog 30 " + goal)).as(goal).contains("rejected", "--grant ann");
    }
    for (String fact :
        List.of(
            "':-'(edge(x, y), halt)",
            "':'(aide, x)",
            "term_expansion(a, b)",
            "append(a, b, c)",
            "path(c, a)",
            "aide_main",
            "write(x)")) {
      assertThat(ann.hear("ask:assertion prolog 30 " + fact))
          .as(fact)
          .contains("rejected", "cannot change");
    }
    assertThat(ann.hear("query prolog 50 loop")).contains("rejected", "limit of 100,000,000");
    assertThat(town.agent("dev").hear("query prolog 30 X is 1 + 2"))
        .isEqualTo("reply [is(3, '+'(1, 2))]");
  }

  @Test
  void aPrologModuleWithTablesIsAnEngineToo() throws Exception {
    assertThat(
            prolog(
                """
                :- module(m, [path/2]).
                :- dynamic edge/2.
                :- table path/2.
                path(X, Y) :- edge(X, Y) ; path(X, Z), edge(Z, Y).
                edge(a, b).
                secret(1).
                aide_question(_, rfp, job(_)) :- aide_answer(proposal, 3).
                aide_message(From, _, power(N)) :- X is 10 ** N, aide_tell(From, X).
                """))
        .isNotDone();
    Puppet ann = town.agent("ann");
    assertThat(ann.hear("query prolog 30 path(a, c)")).isEqualTo("reply []");
    assertThat(ann.hear("ask:assertion prolog 30 power(2000)"))
        .contains("rejected", "1,000 digits");
    assertThat(ann.say("tell prolog edge(b, c)").hear("query prolog 30 path(a, c)"))
        .isEqualTo("reply [path(a, c)]");
    assertThat(ann.hear("rfp prolog 30 job(a)")).isEqualTo("proposal 3");
    assertThat(ann.hear("query prolog 30 secret(X)")).contains("--grant");
  }

  @Test
  void aClipsProgramThatHasRunIsNotResetAndHearsWhoToldIt() throws Exception {
    assertThat(
            clips(
                """
                (deftemplate item (slot weight (type FLOAT)))
                (deffacts s (job 1))
                (defrule work ?s <- (job ?) => (retract ?s) (printout t "worked" crlf))
                (defrule thank (aide-message ?from tell note ?text) => (printout t ?text crlf) (assert (aide tell ?from thanks)))
                (defrule consider (aide-question ? ? consider) => (assert (aide answer agree TRUE reason "why not")))
                (reset)
                (run)
                """))
        .isNotDone();
    Puppet ann = town.agent("ann");
    for (int i = 0; i < 2; i++) {
      assertThat(ann.say("tell clips note(\"[ABC1] hello\")").hear("next"))
          .isEqualTo("tell clips thanks");
    }
    assertThat(ann.hear("ask:assertion clips 30 item(2)"))
        .contains("rejected", "allowed types for slot weight");
    assertThat(ann.hear("ask:assertion clips 30 item(2.0)")).isEqualTo("acceptance ok");
    assertThat(town.log).containsOnlyOnce("clips prints worked");
    var scene =
        Scene.compile(
            new Source(
                "s",
                "decision consider() -> {agree: boolean, reason: text}\nS[{%a}, {!A}, agent(!A, %a) = $v = consider() then result(v, $v)]"));
    try (var parley = new Parley()) {
      assertThat(
              parley
                  .setUp(scene)
                  .mind("a", town.network().embassy("run").mind("clips"))
                  .start()
                  .await()
                  .result("v"))
          .hasToString("{agree: true, reason: \"why not\"}");
    }
  }

  @Test
  void prologTakesTheLead() throws Exception {
    assertThat(
            prolog(
                """
                aide_main :- repeat, aide_next(From, Type, twice(N)), writeln(Type), M is 2 * N,
                    aide_ask([From, prolog], 0, busy, [failure(timeout(_, _)), failure(rejected(_, _))]), aide_answer(M), fail.
                """))
        .isNotDone();
    assertThat(town.agent("ann").hear("ask prolog 30 twice(21)")).isEqualTo("answer 42");
    town.logged("prolog prints question");
  }

  @ParameterizedTest
  @ValueSource(strings = {"clips", "prolog"})
  void anEngineAnswersADecision(String engine) throws Exception {
    start(engine);
    var scene =
        Scene.compile(
            new Source(
                "s",
                """
                decision price($item) -> number or fail
                S[{%a}, {!A}, agent(!A, %a) = $p = price(pear) then result(pear, $p) then ($q = price("?x") or result(odd, none))]
                """));
    try (var parley = new Parley()) {
      Outcome outcome =
          parley.setUp(scene).mind("a", town.network().embassy("run").mind(engine)).start().await();
      assertThat(outcome.results()).hasToString("{pear=5, odd=none}");
    }
  }
}
