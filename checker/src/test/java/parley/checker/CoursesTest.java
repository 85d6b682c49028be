package parley.checker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import parley.bdi.Society;
import parley.host.Inputs;
import parley.host.Languages;
import parley.host.Library;
import parley.host.RandomValues;
import parley.host.SourceFiles;
import parley.kernel.Decision;
import parley.kernel.KindException;
import parley.kernel.Message;
import parley.kernel.Protocol;
import parley.kernel.Source;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Type;
import parley.runtime.Course;
import parley.runtime.Edition;
import parley.runtime.Outcome;
import parley.runtime.Parley;
import parley.runtime.Question;
import parley.runtime.Setup;
import parley.runtime.Stewardship;
import parley.scenes.Scene;

/** A course that is taken through a snapshot at every chance goes on as one that never is. */
class CoursesTest {
  private static final Course.Identity IDENTITY = new Course.Identity("c", "u", 1000, 0);

  private static final int EVENTS = 60;

  private int snapshots;

  private record Noting(List<String> effects) implements Course.Observer {
    @Override
    public void sent(String scene, Message message, String senderRole, String receiverRole) {
      effects.add(message.id() + " " + message);
    }

    @Override
    public void printed(String agent, String text) {
      effects.add(agent + ": " + text);
    }

    @Override
    public void asked(long number, Question question) {
      effects.add(
          question.id()
              + " "
              + question.agent()
              + " "
              + (question.declaration().type() instanceof Type.Listed
                  ? question.args().getLast()
                  : question));
    }

    @Override
    public void changed(long number) {}

    @Override
    public void answered(long number, Term value, String reason) {}

    @Override
    public void broke(long number, String reason, BooleanSupplier counts) {}
  }

  private List<String> run(Edition edition, long seed, boolean storing) {
    var random = new Random(seed);
    var noting = new Noting(new ArrayList<>());
    Protocol protocol = edition.protocol();
    var beginning =
        new Stewardship.Beginning(Inputs.complete(Map.of(), Map.of(), random, protocol), null);
    var course = new Course(edition, IDENTITY, beginning, noting);
    for (int event = 0; event < EVENTS && course.ended() == null; event++) {
      if (course.advance() || course.ended() != null) {
        continue;
      }
      if (storing && course.snapshot() instanceof byte[] snapshot) {
        snapshots++;
        course = new Course(edition, IDENTITY, snapshot, noting);
      }
      List<Long> open = course.questions().stream().filter(course::isWithMind).sorted().toList();
      if (open.isEmpty() || random.nextInt(6) == 0) {
        course.passTo(course.due() == Long.MAX_VALUE ? 0 : course.due());
        continue;
      }
      long number = open.get(random.nextInt(open.size()));
      if (random.nextInt(10) == 0) {
        course.broke(number, "on purpose");
      } else {
        course.answer(number, answer(course.question(number), random), "no");
      }
    }
    noting.effects.add(
        course.ended() instanceof Outcome it
            ? it.status() + " " + it.messages() + it.results() + it.unread()
            : "goes on");
    course.ledger().forEach(debt -> noting.effects.add(debt + " " + debt.due() + debt.history()));
    return noting.effects;
  }

  /**
   * The order of a machine's menu is no part of its state, so an action is chosen among them
   * sorted.
   */
  private static Term answer(Question question, Random random) {
    Decision decision = question.declaration();
    if (!(decision.type() instanceof Type.Listed)) {
      return RandomValues.answer(decision, random, question.vocabulary().cast());
    }
    List<String> offers =
        question.args().getFirst().asList().stream().map(Term::toString).sorted().toList();
    String act =
        offers
            .get(random.nextInt(offers.size()))
            .replaceAll("\\$\\w+", Integer.toString(1 + random.nextInt(3)));
    try {
      return decision
          .type()
          .admit(Term.of(random.nextInt(10) == 0 ? "wait" : act), question.vocabulary());
    } catch (KindException notEnabled) {
      return new Symbol("wait");
    }
  }

  @Test
  void forMachines() throws IOException {
    try (var parley = new Parley(1, _ -> {});
        var examples = Files.list(Path.of("../examples/machines"));
        var cases = Files.list(Path.of("src/test/resources/machines"))) {
      for (Path file :
          Stream.concat(examples, cases).filter(it -> it.toString().endsWith(".cm")).toList()) {
        var edition =
            new Edition(parley, Edition.describe(parley.load(file).otherwise((_, _) -> {})));
        for (int seed = 0; seed < 40; seed++) {
          assertThat(run(edition, seed, true))
              .as("%s, seed %d", file, seed)
              .isEqualTo(run(edition, seed, false));
        }
      }
    }
    assertThat(snapshots).isGreaterThan(1_000);
  }

  @Test
  void forRandomScenesAndTheLibrary() {
    try (var parley = new Parley(1, _ -> {})) {
      var sources = new ArrayList<Source>();
      IntStream.range(0, 600)
          .forEach(seed -> sources.add(new Source("random.map", RandomScenes.scene(seed))));
      Library.names()
          .forEach(name -> sources.addAll(Collections.nCopies(10, Library.read(Path.of(name)))));
      for (int i = 0; i < sources.size(); i++) {
        Source source = sources.get(i);
        var edition =
            new Edition(
                parley,
                Edition.describe(parley.setUp(Scene.compile(source)).otherwise((_, _) -> {})));
        assertThat(run(edition, i, true)).as(source.text()).isEqualTo(run(edition, i, false));
      }
    }
    assertThat(snapshots).isGreaterThan(2_000);
  }

  @Test
  void forAgentSpeakAgents() throws IOException {
    try (var parley = new Parley(1, _ -> {});
        var others = Files.list(Path.of("../cli/src/test/resources/agents"))) {
      for (Path folder :
          Stream.concat(others, Stream.of(Path.of("src/test/resources/sleepers"))).toList()) {
        var agents = new LinkedHashMap<String, Source>();
        for (String name : List.of("ann", "bob")) {
          if (Files.exists(folder.resolve(name + ".asl"))) {
            agents.put(name, SourceFiles.read(folder.resolve(name + ".asl")));
          }
        }
        var society = new Society(agents, Languages::included, null, 1);
        var edition = new Edition(parley, Edition.describe(parley.setUp(society)));
        List<String> straight = run(edition, 0, false);
        snapshots = 0;
        assertThat(run(edition, 0, true)).as("%s", folder).isEqualTo(straight);
        if (folder.endsWith("sleepers")) {
          assertThat(straight)
              .contains("bob: gone", "ann: awake", "ann: 12", "ann: whole", "ann: count")
              .last()
              .asString()
              .startsWith("failed");
          assertThat(snapshots).isGreaterThan(12);
        }
      }
    }
  }

  @Test
  void forAMachineWithAPlayer() {
    try (var parley = new Parley(1, _ -> {})) {
      Setup setup =
          parley
              .load(Path.of("../examples/machines/netbill.cm"))
              .play("customer", Path.of("../examples/agents/customer.asl"))
              .otherwise((_, _) -> {});
      var edition = new Edition(parley, Edition.describe(setup));
      for (int seed = 0; seed < 40; seed++) {
        assertThat(run(edition, seed, true))
            .as("seed %d", seed)
            .isEqualTo(run(edition, seed, false));
      }
    }
    assertThat(snapshots).isGreaterThan(40);
  }
}
