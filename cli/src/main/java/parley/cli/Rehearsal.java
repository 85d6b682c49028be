package parley.cli;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import parley.aide.Aide;
import parley.aide.Network;
import parley.aide.names.Nameserver;
import parley.aide.syntax.Syntax;
import parley.aide.trust.Owner;

/** Runs a few typical commands, so that the JDK can record them in its start-up cache. */
public final class Rehearsal {
  private Rehearsal() {}

  /** Takes the folder of the examples, and which of the launcher's two caches this is for. */
  public static void main(String[] args) throws IOException, InterruptedException {
    String clinic = Path.of(args[0], "clinic.map").toString();
    if (args[1].equals("wide")) {
      rehearse("check", clinic);
      rehearseNetwork();
      rehearseJournal(clinic);
      return;
    }
    String research = Path.of(args[0], "fan-out.map").toString();
    rehearse("run", clinic);
    rehearse("run", clinic, "--json", "--budget", "messages=1");
    rehearse("run", research, "--random", "1", "--cast", "worker=3", "--input", "tasks=[a, b]");
    rehearse("run", research, "--random", "1", "--repeat", "20000", "--quiet", "--json");
    rehearse("run", research);
    rehearse("run", "--help");
    rehearse("check", clinic, research, "two-phase-commit", "writer-critic");
    rehearse("check", "contract-net", "--cast", "bidder=5", "--json");
    rehearse("check", clinic, "--simulate", "10");
    String netBill = Path.of(args[0], "machines", "netbill.cm").toString();
    rehearse("check", netBill);
    rehearse(
        "run",
        netBill,
        "--random",
        "1",
        "--mind",
        "customer=" + Path.of(args[0], "agents", "customer.asl"));
    rehearse("scheme", Path.of(args[0], "scheme", "queens.scm").toString(), "4");
    rehearse("talk", Path.of(args[0], "teaching", "tickets.scm").toString());
  }

  private static void rehearseJournal(String scene) throws IOException {
    Path folder = Files.createTempDirectory("parley");
    Path journal = folder.resolve("runs.db");
    for (String id : List.of("a", "b", "b")) {
      rehearse("run", scene, "--journal", journal.toString(), "--id", id);
    }
    rehearse("replay", journal.toString());
    Files.delete(journal);
    Files.delete(folder);
  }

  /** Uses a key and a port of its own, so that it leaves nothing behind. */
  private static void rehearseNetwork() throws IOException, InterruptedException {
    Path home = Files.createTempDirectory("parley");
    var owner = new Owner(home);
    Files.delete(home.resolve("network.key"));
    Files.delete(home);
    rehearse("aide", "--syntax", "lines", "--", "true");
    try (var server =
            new Nameserver(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), owner, _ -> {});
        var network = Network.at(server.address()).owner(owner).log(_ -> {})) {
      new Aide(network, "a", Syntax.named("lines", false), Set.of())
          .run(
              List.of(
                  "sh",
                  "-c",
                  "echo 'tell a f(1)'; echo next; read -r _; echo ask nameserver 1 agents; read -r _"),
              _ -> {});
    }
  }

  private static void rehearse(String... args) {
    OutputStream nowhere = OutputStream.nullOutputStream();
    Main.run(
        new Console(
            new ByteArrayInputStream("(ann order (find-ticket))".getBytes(StandardCharsets.UTF_8)),
            nowhere,
            nowhere,
            false,
            false),
        args);
  }
}
