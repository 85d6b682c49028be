package parley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import parley.commitments.Machine;
import parley.commitments.rules.Act;
import parley.commitments.rules.Action;
import parley.commitments.rules.Judge;
import parley.commitments.rules.Rules;
import parley.commitments.rules.State;
import parley.host.SourceFiles;
import parley.kernel.Int;
import parley.kernel.Term;

class PlansCommandTest {
  private static final Path SHIPPED = Shell.ROOT.resolve("examples/machines");
  private static final Pattern DEED = Pattern.compile("\\[\\S+] (?:does|lets \\S+ do) (.*)");

  /** The actions after which a made-up machine is made to stop. */
  private static final int MOST = 25;

  @TempDir private Path folder;

  private Path plans(Path machine, String platform) {
    Path output = folder.resolve(platform);
    Invocation written = Invocation.of("plans", machine, "--for", platform, "-o", output);
    assertThat(written.status()).as(written.err()).isZero();
    return output;
  }

  private Path machine(String text) throws IOException {
    return Files.writeString(folder.resolve("m.cm"), "machine M\n" + text);
  }

  private static Shell.Result run(Path plans, int seed) throws Exception {
    if (Files.exists(plans.resolve("main.mas2j"))) {
      return Jason.run(plans);
    }
    try (var files = Files.list(plans)) {
      Invocation run =
          Invocation.of(
              "agents",
              Stream.concat(
                      files.filter(Files::isRegularFile).sorted(), Stream.of("--random", seed))
                  .toArray());
      return new Shell.Result(run.status(), run.out() + run.err());
    }
  }

  private static List<String> deeds(Shell.Result run) {
    return DEED.matcher(run.output()).results().map(it -> it.group(1)).toList();
  }

  private static void own(Path plans, String role, String text) throws IOException {
    Files.writeString(plans.resolve("own/" + role + ".asl"), "!start.\n" + text);
  }

  @ParameterizedTest
  @CsvSource({"netbill, 1000, 10", "order, 50, 1", "escrow, 50, 1", "service, 50, 2"})
  void whatIsShippedReachesItsGoalUnderEverySeed(String name, int seeds, int ways)
      throws Exception {
    Path plans = plans(SHIPPED.resolve(name + ".cm"), "parley");
    var runs = new HashSet<List<String>>();
    for (int seed = 0; seed < seeds; seed++) {
      Shell.Result run = run(plans, seed);
      assertThat(run.output()).endsWith("done: goal = true\n");
      runs.add(deeds(run));
    }
    assertThat(runs).hasSizeGreaterThanOrEqualTo(ways);
  }

  @ParameterizedTest
  @ValueSource(strings = {"netbill", "order", "escrow"})
  void jasonRunsIt(String name) throws Exception {
    Shell.Result run = run(plans(SHIPPED.resolve(name + ".cm"), "jason"), 0);
    assertThat(run.status()).as(run.output()).isZero();
    assertThat(run.output().lines().filter(it -> !DEED.matcher(it).matches()))
        .singleElement()
        .asString()
        .endsWith("done: goal = true");
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static String fact(Random random, int depth) {
    return switch (random.nextInt(depth > 1 ? 2 : 4)) {
      case 0, 1 -> pick(random, "p", "q", "f($x)", "f(1)");
      case 2 -> "C(" + pick(random, "a, b", "b, c") + ", " + fact(random, depth + 1) + ")";
      default ->
          "CC("
              + pick(random, "a, b", "b, c")
              + ", "
              + fact(random, depth + 1)
              + ", "
              + fact(random, depth + 1)
              + ")";
    };
  }

  /** Under free turns it only adds, so that the order in which acts were printed is a run too. */
  private static String madeUp(int seed, String turns) {
    var random = new Random(seed);
    boolean free = turns.equals("free");
    var text =
        new StringBuilder(
            "roles a, b, c\ngoal never\ninitially CC(b, c, p, q) within 40ms\nturns " + turns);
    for (int i = 0; i < 7; i++) {
      String role = pick(random, "a", "b", "c");
      String not = free ? "" : pick(random, "", "not ");
      String other =
          pick(
              random,
              fact(random, 0),
              "f(_)",
              "CC(_, c, p, f($y)) & f($y)",
              free ? "p" : "open C(a, b, f($x))");
      String special =
          role.equals("b") && !free
              ? pick(
                  random,
                  "release C(a, b, f($x))",
                  "cancel C(b, c, q)",
                  "delegate CC(b, c, p, q) to a",
                  "assign C(a, b, f($x)) to c")
              : "C(a, b, f($x)) within 30ms";
      text.append(
          "\nx%d(%s, $x%s) : %s => %s & %s"
              .formatted(
                  i,
                  role,
                  pick(random, ": 1..2", ": 1..1000", ""),
                  pick(
                      random,
                      "true",
                      "true",
                      not + other,
                      fact(random, 0) + pick(random, " | ", " & ") + not + other,
                      "(f($x) & " + not + other + ") | f($x) & q"),
                  fact(random, 0),
                  pick(
                      random,
                      fact(random, 0),
                      special,
                      special,
                      free ? "q" : "-" + pick(random, fact(random, 0), "f(_)"))));
    }
    return text.toString();
  }

  @ParameterizedTest
  @CsvSource({
    "parley, free, 50",
    "parley, ordered, 100",
    "parley, alternating, 50",
    "jason, ordered, 4",
    "jason, alternating, 2"
  })
  void plansMakeOnlyRunsOfTheirMachineAndStopOnlyWhereItDoes(
      String platform, String turns, int machines) throws Exception {
    int acts = 0;
    for (int seed = 0; seed < machines; seed++) {
      String text = madeUp(seed, turns);
      Path file = machine(text);
      Path plans = plans(file, platform);
      for (String role : List.of("a", "b", "c")) {
        own(
            plans,
            role,
            "i_decline(_) :- cm_clock([N|_]) & N >= %d.\ni_propose(Act) :- .member(X, [1, 2]) & .member(Name, [x0, x1, x2, x3, x4, x5, x6]) & Act =.. [Name, [X], []]."
                .formatted(MOST));
      }
      Shell.Result run = run(plans, seed);
      acts +=
          replay(Machine.compile(SourceFiles.read(file)).rules(), run, text + "\n" + run.output());
    }
    assertThat(acts).isGreaterThan(2 * machines);
  }

  private static int replay(Rules rules, Shell.Result run, String story) {
    State state = rules.start(new State.Observer() {});
    var judge = new Judge(state);
    boolean free = rules.turns() == Rules.Turns.FREE;
    int last = -1;
    for (String deed : deeds(run)) {
      if (deed.startsWith("breach")) {
        Term debt =
            state.debts().stream()
                .filter(
                    it -> deed.equalsIgnoreCase("breach(" + it.toString().replace(" ", "") + ")"))
                .findFirst()
                .orElse(null);
        assertThat(state.deadlines()).as(story + deed).containsKey(debt);
        Rules.perform(rules.breach(debt), state);
      } else {
        var act =
            new Act(
                rules.actions().get(deed.charAt(1) - '0'), List.of(Int.of(deed.charAt(3) - '0')));
        assertThat(free ? judge.allows(act) : judge.enables(act) && act.action().role() != last)
            .as(story + deed)
            .isTrue();
        Rules.perform(act, state);
        last = rules.turns() == Rules.Turns.ALTERNATING ? act.action().role() : -1;
      }
    }
    for (Action action : rules.actions()) {
      if (action.role() != last && deeds(run).size() < MOST) {
        assertThat(List.of(1, 2))
            .as(story + action.name())
            .noneMatch(x -> judge.enables(new Act(action, List.of(Int.of(x)))));
      }
    }
    assertThat(state.debts()).as(story).noneMatch(state.deadlines()::containsKey);
    assertThat(run.output())
        .contains(state.debts().isEmpty() ? "done: goal = false" : "error: nobody acts, and ");
    assertThat(run.status()).as(story).isEqualTo(state.debts().isEmpty() ? 0 : 1);
    return deeds(run).size();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "initially C(a, b, sent(lamp)) & paid(lamp)\nsend(a, $o) : paid($o) | trusted => sent($o)",
        "initially C(a, b, paid(30))\npay(a, $n: number) => paid($n)",
        "turns ordered\ninitially C(a, b, p) within 2s\non(a) => lit\noff(a) => -lit\ngoal never"
      })
  void plansFindTheirValuesAndComeToAnEnd(String text) throws Exception {
    assertThat(run(plans(machine("roles a, b\n" + text), "parley"), 1).output())
        .contains("done: goal = ");
  }

  @Test
  void aMessageWaitsForWhatItsSenderHadSeen() throws Exception {
    Path plans =
        plans(
            machine(
                "roles a, b, c\norder(a) => ordered\nship(b) : ordered => shipped\ncarry(c) : shipped => carried\ngoal carried"),
            "parley");
    own(
        plans,
        "a",
        "+!cm_tell_others(News) : News = cm_said(_, _, _, _) <- .send(b, tell, News); !!late(News).\n+!late(News) <- .wait(100); .send(c, tell, News).");
    assertThat(run(plans, 1).output()).endsWith("[c] does carry\n[a] done: goal = true\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parley", "jason"})
  void ownConditionsAndOrderSurviveRegeneration(String platform) throws Exception {
    String text = "roles a, b\none(a) => p\ntwo(a) => q\nthree(a, $n: number) => r($n)\n";
    Path plans = plans(machine(text), platform);
    own(
        plans,
        "a",
        "i_prefer([three, two, one]).\ni_propose(three(7)). i_propose(three(no)).\ni_decline(two) :- not ready.\ni_wait :- not ready.\n+p <- .wait(50); +ready; !interact.");
    plans(machine(text + "four(b) : q => s"), platform);
    assertThat(deeds(run(plans, 1))).containsExactly("three(7)", "one", "two", "four");
  }

  @Test
  void errorPlansReportWhatACopyDoesNotAllow() throws Exception {
    assertThat(run(plans(SHIPPED.resolve("cancel-race.cm"), "parley"), 1))
        .returns(1, Shell.Result::status)
        .extracting(Shell.Result::output)
        .asString()
        .contains("[seller] error: receives cancel from buyer, which its own copy does not allow");
    Path plans = plans(machine("roles a, b\ngo(a) => p"), "parley");
    Files.writeString(plans.resolve("own/b.asl"), "");
    own(
        plans,
        "a",
        "!wake. +!wake <- .send(b, achieve, init(c(a, b, q))); .wait(10); .send(b, achieve, start).");
    assertThat(run(plans, 1).output()).contains("[b] error: a is done, but here a still owes b q");
    own(plans, "a", "i_prefer([og]).");
    assertThat(run(plans, 1).output()).contains("i_prefer names og, which is none of [go]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parley", "jason"})
  void anyNameOrTextStaysWhatItIs(String platform) throws Exception {
    Path file =
        machine(
            "roles Käufer, self\nif(Käufer, $é: {\"a\\\"). +!x <- \\\\\", Big}, $A: {-1.5}, $a: boolean) => Paid($é, $A) & div(1, 2)\nend(self) : Paid(\"a\\\"). +!x <- \\\\\", -1.5) & div(_, 2) => größe\ngoal größe");
    assertThat(run(plans(file, platform), 1).output()).endsWith("done: goal = true\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "go(a) => c(a, a, p) # a use of their own for the fact c/3",
        "go(a) => p(9007199254740993) # would round the number"
      })
  void whatAgentSpeakCannotKeepIsRefused(String action, String cause) throws IOException {
    assertThat(
            Invocation.of("plans", machine("roles a\n" + action), "-o", folder.resolve("out"))
                .err())
        .contains("m.cm:3:1: error: ", cause);
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void nobodysWorkIsReplacedAndNoStaleRoleStays() throws IOException {
    Path plans = plans(machine("roles a, b\ngo(a) => p"), "parley");
    Path file = machine("roles a, c\ngo(a) => p");
    Files.writeString(plans.resolve("helper.asl"), "b.");
    plans(file, "parley");
    assertThat(plans.toFile().list())
        .containsExactlyInAnyOrder("a.asl", "c.asl", "helper.asl", "own", "lib");
    Files.writeString(plans.resolve("a.asl"), "mine.", StandardOpenOption.APPEND);
    assertThat(Invocation.of("plans", file, "-o", plans).err())
        .contains("a.asl is not as `parley plans` left it");
    assertThat(plans.resolve("a.asl")).content().endsWith("mine.");
  }

  @ParameterizedTest
  @CsvSource({"netbill, customer", "order, seller", "service, choose"})
  void plansPlayARoleBesideOtherMinds(String name, String who) {
    Path file = SHIPPED.resolve(name + ".cm");
    Path plans = plans(file, "parley");
    List<String> roles =
        who.equals("choose") ? List.of("customer", "provider", "contractor") : List.of(who);
    for (int seed = 0; seed < 20; seed++) {
      Invocation run =
          Invocation.of(
              "run",
              Stream.concat(
                      Stream.of(file, "--random", seed, "--quiet"),
                      roles.stream().map(it -> "--mind=" + it + "=" + plans.resolve(it + ".asl")))
                  .toArray());
      assertThat(run.out() + run.err()).matches("done: [\\d,]+ messages, goal = true\n");
    }
  }
}
