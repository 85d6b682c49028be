package parley.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real processes, started as a user starts them. */
class NetworkCommandsTest {
  @TempDir private Path home;
  private final List<Process> started = new ArrayList<>();
  private Process nameserver;
  private String address;

  @BeforeAll
  @Timeout(600)
  static void build() throws Exception {
    Shell.build();
  }

  private Process start(String arguments) throws IOException {
    var builder =
        new ProcessBuilder("sh", "-c", "exec ./parley " + arguments).directory(Shell.ROOT.toFile());
    builder.environment().put("PARLEY_HOME", home.toString());
    builder.redirectError(ProcessBuilder.Redirect.appendTo(home.resolve("errors").toFile()));
    started.add(builder.start());
    return started.getLast();
  }

  private Process aide(String name, String more) throws IOException {
    return start("aide --name " + name + " --nameserver " + address + " " + more);
  }

  private Shell.Result run(String command) throws Exception {
    return Shell.run("export PARLEY_HOME='%s' at=%s; %s".formatted(home, address, command));
  }

  private static String hear(Process person, String line) throws IOException {
    person.outputWriter(UTF_8).write(line + "\n");
    person.outputWriter(UTF_8).flush();
    return person.inputReader(UTF_8).readLine();
  }

  @BeforeEach
  void startNameserver() throws IOException {
    nameserver = start("nameserver --port 0");
    address = nameserver.inputReader(UTF_8).readLine();
  }

  @AfterEach
  void stop() throws Exception {
    for (Process process : started) {
      process.destroyForcibly().waitFor();
    }
    assertThat(Files.readString(home.resolve("errors"))).doesNotContain("Exception", "WARNING");
  }

  @Test
  void aStrobeAgentKnowsEachPartnerByItsNameOnTheNetwork() throws Exception {
    start("talk examples/teaching/student.scm --nameserver " + address);
    Process teacher = aide("teacher", "--syntax lines");
    Process ann = aide("ann", "--syntax lines");
    assertThat(hear(teacher, "ask student 30 assertion(\"(define (square x) (* x x))\")"))
        .isEqualTo("answer ack(ok)");
    assertThat(hear(teacher, "ask student 30 order(square(3))")).isEqualTo("answer executed(9)");
    assertThat(hear(ann, "ask student 30 request(square)")).isEqualTo("answer undefined");
    assertThat(hear(teacher, "ask student 30 order(\"(send 'ann 'note (sender))\")"))
        .isEqualTo("answer executed(ok)");
    assertThat(hear(ann, "next")).isEqualTo("tell student note(teacher)");
  }

  @Test
  void twoReasonersTalkInTheStandardSyntaxAndSeeNoSecret() throws Exception {
    Process bob =
        aide("bob", "-- sh -c \"printf '7\\0'; head -c 14 >/dev/null; printf '17 world\\0'\"");
    Shell.Result alice =
        run(
            "PARLEY_TOKEN=x ./parley aide --name alice --nameserver $at -- sh -c 'printf \"9 bob 30 hello\\0\"; head -c 8 >&2; echo \"[$PARLEY_TOKEN]\" >&2; exit 4'");
    assertThat(alice).isEqualTo(new Shell.Result(4, "17 world[]\n"));
    assertThat(bob.waitFor()).isZero();
  }

  @Test
  void anAideAndTheNameserverAreKilledInTurn() throws Exception {
    Process ann = aide("ann", "--syntax lines");
    String reasoner = "--syntax lines -- sh -c 'echo next; read q; echo answer $$; exec sleep 100'";
    Process bob = aide("bob", reasoner);
    long pid = Long.parseLong(hear(ann, "ask bob -1 who").replace("answer ", ""));
    CompletableFuture<ProcessHandle> orphan = ProcessHandle.of(pid).orElseThrow().onExit();
    assertThat(hear(ann, "tell bob unread\nask:inspect bob 30")).isEqualTo("acceptance ok");
    bob.destroyForcibly();
    assertThat(hear(ann, "next")).contains("undeliverable(bob", "may not have read", "unread");
    orphan.get();

    nameserver.destroyForcibly().waitFor();
    start("nameserver --port " + address.replaceAll(".*:", ""));
    aide("bob", reasoner);
    assertThat(hear(ann, "ask bob -1 who")).matches("answer [0-9]+");
    assertThat(hear(ann, "ask nameserver 5 agents")).isEqualTo("answer [ann, bob]");
  }

  @Test
  void aCredentialLetsAnotherUserBeOneName() throws Exception {
    String other =
        "echo ask nameserver 5 agents | PARLEY_HOME=$PARLEY_HOME/other ./parley aide --nameserver $at --syntax lines ";
    assertThat(run(other + "--name bob"))
        .matches(it -> it.status() == 3)
        .extracting(Shell.Result::output)
        .asString()
        .contains("refuses the credential", "parley credential bob");
    assertThat(
            run(
                "./parley credential bob --out $PARLEY_HOME/bob >/dev/null && "
                    + other
                    + "--credential $PARLEY_HOME/bob"))
        .isEqualTo(new Shell.Result(0, "answer [bob]\n"));
    assertThat(run(other + "--credential $PARLEY_HOME/bob --name ann").status()).isEqualTo(2);
  }

  @Test
  void aSceneRunsWithAMindInPrologAndARolePlayedByAPerson() throws Exception {
    Files.writeString(home.resolve("mind.pl"), "quote(paint, 2).\n");
    aide("pricer", "--syntax prolog -- swipl -q '" + home.resolve("mind.pl") + "'");
    Process ann = aide("ann", "--syntax lines");
    Process run =
        start(
            "run examples/contract-net.map --nameserver "
                + address
                + " --mind bidder=agent:pricer --outside Ann=ann");
    assertThat(hear(ann, "next")).isEqualTo("tell ContractNet/Manager cfp(paint)");
    assertThat(hear(ann, "tell ContractNet/Manager done()\nnext"))
        .contains("Ann may not send done() to Manager now; it may send propose(1)");
    assertThat(hear(ann, "tell ContractNet/Manager propose(1)\nnext"))
        .isEqualTo("tell ContractNet/Manager accept()");
    hear(ann, "ask ContractNet/Manager 30 done()");
    assertThat(run.inputReader(UTF_8).readAllLines())
        .contains("!Bo -> !Manager  propose(2)", "!Ann -> !Manager  done()");
    assertThat(run.waitFor()).isZero();
  }

  @Test
  void mistakesAreNamed() throws Exception {
    var mistakes =
        Map.of(
            "aide --name a -- true", "--nameserver HOST:PORT is needed",
            "aide --nameserver $at -- true", "--name NAME is needed",
            "aide --name a --nameserver 7400 -- true", "write HOST:PORT",
            "aide --name 'a b' --nameserver $at -- true", "no agent's name",
            "aide --name a --nameserver $at --syntax prolg -- true", "did you mean prolog",
            "aide --name a --nameserver $at --type bid=offer -- true", "no type named \"offer\"",
            "aide --name a --nameserver $at -- ./nothing", "no program",
            "run examples/clinic.map --mind doctor=agent:bob", "--nameserver HOST:PORT is needed",
            "run examples/clinic.map --nameserver $at --outside docter", "did you mean doctor");
    for (var mistake : mistakes.entrySet()) {
      Shell.Result result = run("./parley " + mistake.getKey());
      assertThat(result.output()).startsWith("error: ").contains(mistake.getValue());
      assertThat(result.status()).as(mistake.getKey()).isEqualTo(2);
    }
    assertThat(run("./parley nameserver --port ${at#*:}"))
        .isEqualTo(
            new Shell.Result(
                3, "error: cannot listen on " + address + ": Address already in use\n"));
  }
}
