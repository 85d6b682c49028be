package parley.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Times {@code parley check} beside SPIN, whole command against whole command, by turns. */
final class SpinRows {
  private static final String CASES = "runtime/src/test/resources/cases";
  private static final int RUNS = 5;

  private record Figures(double millis, double megabytes, double states) {}

  /** A command, what it must print, and a pattern for the count of states in that. */
  private record Job(String command, String proof, String states) {}

  private final Path folder = Files.createTempDirectory("parley-spin");

  SpinRows() throws IOException {}

  void measure() throws Exception {
    Files.copy(Path.of("benchmarks/scenes/two-phase-commit.pml"), folder.resolve("twin.pml"));
    Table.output(List.of("./parley", "--version"));
    // A twin whose check cannot fail would be no peer.
    Table.output(shell(compile("-DBUG -DN=3") + " && ./pan | grep 'assertion violated'"));

    List<Figures> small = byTurns(parley(3, ""), spin(compile(3) + " && ./pan -n -w18"));
    Table.row(
        "two-phase commit, 3 stores, with SPIN's compiling, ms",
        small.get(0).millis,
        small.get(1).millis,
        "0.5 or less");

    Table.output(shell(compile(10)));
    List<Figures> middling =
        byTurns(
            parley(7, " --no-reduce"),
            spin("./pan -n -w23"),
            spin(compile(10) + " && ./pan -n -w23"));
    Table.output(shell(compile(11)));
    List<Figures> large = byTurns(parley(11, ""), spin("./pan -n -w25"), parley(8, " --no-reduce"));
    Table.row(
        "the same, 11 stores, SPIN's verifier alone, ms",
        large.get(0).millis,
        large.get(1).millis,
        "0.1 or less");
    Table.row(
        "the same, peak memory, MB",
        large.get(0).megabytes,
        large.get(1).megabytes,
        "0.25 or less");
    rate(middling.get(0), middling.get(2), "with compiling");
    rate(middling.get(0), middling.get(1), "verifier alone");
    rate(large.get(2), large.get(1), "verifier alone");

    alone("two-phase commit, 30 stores", parley(30, ""), "10,000 or less");
    alone(
        "contract net, 8 bidders",
        check(CASES + "/contract-net.map --cast bidder=8"),
        "10,000 or less");
    alone("300 files in one call", many(), "5,000 or less");
    alone("the library of protocols", check("protocols"), "none");
    alone(
        "contract net, 1,000 bidders, 100 simulated runs",
        new Job(
            "./parley check "
                + CASES
                + "/contract-net.map --cast bidder=1000 --simulate 100 --json",
            "\"runs\":100,",
            "\"states\":(\\d+)"),
        "none");
    alone(
        "a state diagram of the contract net, as SVG",
        new Job("./parley draw contract-net", "</svg>", "width=\"(\\d+)"),
        "none");
    Table.output(List.of("rm", "-r", folder.toString()));
  }

  private String compile(int stores) {
    return compile("-DN=" + stores);
  }

  private String compile(String defines) {
    return "cd '"
        + folder
        + "' && spin -DATOMIC -DHINTS "
        + defines
        + " -a twin.pml && gcc -O2 -DSAFETY -w -o pan pan.c";
  }

  private Job spin(String command) {
    return new Job("cd '" + folder + "' && " + command, "errors: 0", "(\\d+) states, stored");
  }

  private static Job parley(int stores, String options) {
    return check(CASES + "/two-phase-commit.map --cast store=" + stores + options);
  }

  private static Job check(String arguments) {
    return new Job(
        "./parley check " + arguments + " --json", "\"verdict\":\"ok\"", "\"states\":(\\d+)");
  }

  /** The cases of the tests, sound and faulty, over and over. */
  private Job many() throws IOException {
    Path files = Files.createDirectory(folder.resolve("many"));
    try (var listing = Files.list(Path.of(CASES))) {
      List<Path> cases = listing.sorted().toList();
      for (int i = 0; i < 300; i++) {
        Files.copy(cases.get(i % cases.size()), files.resolve(i + ".map"));
      }
    }
    return new Job(
        "cd '"
            + files
            + "' && '"
            + Path.of("parley").toAbsolutePath()
            + "' check . --json | grep -c verdict",
        "300",
        "(\\d+)");
  }

  private static void rate(Figures parley, Figures spin, String how) {
    String work =
        "`--no-reduce`, "
            + Table.show(parley.states)
            + " states against "
            + Table.show(spin.states)
            + ", "
            + how
            + ", states/s";
    Table.row(
        work, 1000 * parley.states / parley.millis, 1000 * spin.states / spin.millis, "1 or more");
  }

  private void alone(String work, Job job, String target) throws Exception {
    Table.row(work + ", ms", byTurns(job).getFirst().millis, target);
  }

  private List<Figures> byTurns(Job... jobs) throws Exception {
    var runs = new Figures[jobs.length][RUNS];
    for (int run = 0; run < RUNS; run++) {
      for (int job = 0; job < jobs.length; job++) {
        runs[job][run] = time(jobs[job]);
      }
    }
    return Stream.of(runs)
        .map(each ->
            new Figures(
                median(each, Figures::millis), median(each, Figures::megabytes), each[0].states))
        .toList();
  }

  private static double median(Figures[] runs, ToDoubleFunction<Figures> figure) {
    return Sampling.middle(Stream.of(runs).mapToDouble(figure).toArray());
  }

  private Figures time(Job job) throws Exception {
    Path peak = folder.resolve("peak");
    long start = System.nanoTime();
    String output =
        Table.output(
            List.of(
                "time",
                "-f",
                "%M",
                "-o",
                peak.toString(),
                "sh",
                "-c",
                "(" + job.command + ") 2>/dev/null; true"));
    double millis = (System.nanoTime() - start) / 1e6;
    Matcher states = Pattern.compile(job.states).matcher(output);
    Sampling.check(
        output.contains(job.proof) && !output.contains("too small") && states.find(), job.command);
    return new Figures(
        millis,
        Double.parseDouble(Files.readString(peak).strip()) / 1024,
        Double.parseDouble(states.group(1)));
  }

  private static List<String> shell(String command) {
    return List.of("sh", "-c", command);
  }
}
