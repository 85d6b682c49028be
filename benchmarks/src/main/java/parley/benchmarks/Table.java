package parley.benchmarks;

import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Takes each figure for Parley and for its peer, at the peer's best setting, and prints a table.
 */
public final class Table {
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final int JVMS = 3;
  static final List<String> OPTIONS =
      List.of(
          "-Xms2g",
          "-Xmx2g",
          "-XX:+UseParallelGC",
          "-XX:+UseCondCardMark",
          "-XX:+AlwaysPreTouch",
          "-XX:+UseCompactObjectHeaders",
          "-XX:+UseTransparentHugePages",
          "-Dslf4j.internal.verbosity=ERROR",
          "--enable-native-access=ALL-UNNAMED",
          "--sun-misc-unsafe-memory-access=allow");
  private static final List<String> ALL =
      List.of(
          "pair",
          "pairs",
          "nets",
          "residents",
          "heap",
          "process",
          "start",
          "variants",
          "command",
          "aides",
          "remote",
          "commitments",
          "agents",
          "scheme",
          "partners",
          "dialogues",
          "crowd",
          "check",
          "journal");
  private static final Map<String, String> MINDS =
      Map.of(
          "Python", "python3 benchmarks/scenes/mind.py", "Node", "node benchmarks/scenes/mind.js");

  private static final List<String> COMMANDS =
      List.of(
          "ping-pong.map --repeat 20000 --quiet",
          "ping-pong.map --repeat 1000 --json",
          "contract-net.map --random 1 --repeat 1000000 --quiet",
          "contract-net.map --random 1 --cast bidder=10000",
          "contract-net.map --random 1 --cast bidder=100000 --budget questions=100000");

  private final Map<List<String>, Double> tried = new HashMap<>();

  private Table() {}

  /** Takes the names of the rows, or none for all. */
  public static void main(String[] args) throws Exception {
    var table = new Table();
    System.out.println(
        "| Work | Parley | Peer | Ratio | Target |\n| --- | --- | --- | --- | --- |");
    for (String name : args.length == 0 ? ALL : List.of(args)) {
      table.measure(name);
    }
  }

  private void measure(String name) throws Exception {
    switch (name) {
      case "pair" ->
          row(
              "ping-pong, one conversation, messages/s",
              parley("ping-pong", "1"),
              pekko("ping-pong", "1"),
              "2 or more");
      case "pairs" ->
          row(
              "ping-pong, 1,000 conversations, messages/s",
              parley("ping-pong", "1000"),
              pekko("ping-pong", "1000"),
              "2 or more");
      case "nets" ->
          row(
              "whole contract nets, conversations/s",
              parley("nets", "50"),
              pekko("nets", "1", "50"),
              "2 or more");
      case "residents" -> {
        row(
            "resident agents, one pair, messages/s",
            parley("residents", "1"),
            pekko("ping-pong", "1"),
            "1 or more");
        row(
            "resident agents, 1,000 pairs, messages/s",
            parley("residents", "1000"),
            pekko("ping-pong", "1000"),
            "1 or more");
      }
      case "heap" ->
          row(
              "heap for each of 1,000,000 parked conversations, bytes",
              parley("heap", "1000000"),
              job(PekkoWork.class, "heap", "2", "50", "1000000"),
              "0.5 or less");
      case "process" -> {
        for (String language : List.of("Python", "Node")) {
          String command = MINDS.getOrDefault(language, "");
          row(
              "one " + language + " mind, 1,000 in flight, questions/s",
              parley("process", "1000", command),
              job(BarePipe.class, command),
              "0.5 or more");
        }
      }
      case "start" ->
          row(
              "`./parley run examples/clinic.map`, ms",
              millis("./parley", "run", "examples/clinic.map"),
              millis(JAVA, "-cp", "benchmarks/target/classes", Hello.class.getName()),
              "10 or less");
      case "variants" -> {
        row(
            "contract nets, one at a time, conversations/s",
            parley("nets", "1"),
            pekko("nets", "1"),
            "none");
        row(
            "contract nets, blocking mind, conversations/s",
            parley("blocking-nets", "50"),
            pekko("nets", "1", "50"),
            "none");
      }
      case "command" -> {
        for (String arguments : COMMANDS) {
          String line = "./parley run examples/" + arguments;
          double millis =
              Sampling.median(
                  1,
                  5,
                  () ->
                      1000
                          * Sampling.seconds(
                              () -> output(List.of("sh", "-c", line + " >/dev/null"))));
          row("`" + arguments + "`, ms", millis, "none");
        }
      }
      case "aides" -> {
        for (String bytes : List.of("5", "100000")) {
          row(
              "question and answer of " + bytes + " bytes between two aides, µs",
              job(AideWork.class, "aides", bytes),
              job(AideWork.class, "bare", bytes),
              bytes.equals("5") ? "2 or less" : "none");
        }
      }
      case "remote" ->
          row(
              "one-way between two residents over TCP, messages/s",
              job(ParleyRemoting.class, "one-way"),
              artery(),
              "2 or more");
      case "crowd" -> {
        row(
            "1,000 residents register, from a cold start, ms",
            figure(job(ParleyRemoting.class, "register")),
            "none");
        row(
            "a ring of those 1,000 over TCP, messages/s",
            figure(job(ParleyRemoting.class, "ring")),
            "none");
      }
      case "commitments" ->
          row(
              "actions/s with 100,000 commitments open, against 100",
              job(MachineWork.class, "100000"),
              job(MachineWork.class, "100"),
              "1");
      case "agents" -> {
        row(
            "AgentSpeak, a counting loop, iterations/s",
            job(AgentWork.class, "count", "parley"),
            jason("count"),
            "3 or more");
        row(
            "AgentSpeak, ping-pong by `achieve`, messages/s",
            job(AgentWork.class, "ball", "parley"),
            jason("ball"),
            "5 or more");
      }
      case "scheme" -> schemeRows();
      case "partners" -> {
        row(
            "heap for a new partner of an agent with 1,000 definitions, bytes",
            figure(job(StrobeWork.class, "bytes", "1000")),
            "2,048 or less");
        row(
            "new partners/s with 1,000 definitions, against 10",
            job(StrobeWork.class, "newcomers", "1000"),
            job(StrobeWork.class, "newcomers", "10"),
            "1");
        row(
            "messages/s with 100,000 partners, against 10",
            job(StrobeWork.class, "messages", "100000"),
            job(StrobeWork.class, "messages", "10"),
            "1");
      }
      case "dialogues" -> dialogueRows();
      case "check" -> new SpinRows().measure();
      case "journal" -> JournalRows.measure();
      default -> throw new IllegalArgumentException("the rows are " + ALL);
    }
  }

  private void dialogueRows() throws Exception {
    List<String> tied = job(DialogueWork.class, "squares", "10000000");
    List<String> pipelined = pekko("squares", String.valueOf(PekkoSquares.WINDOW));
    row(
        "the sum of squares, tied dialogues, against actors with one number in flight, numbers/s",
        tied,
        pekko("squares", "1"),
        "2 or more");
    row("the same, against actors with 256 in flight", tied, pipelined, "2 or more");
    row(
        "three live dialogues, against actors, both with 256 in flight",
        live("live-squares", "2000000"),
        pipelined,
        "2 or more");
    row(
        "100,000,000 messages in a 64 MB heap, messages/s",
        Double.parseDouble(
            output(java(List.of("-Xmx64m"), job(DialogueWork.class, "stream", "100000000")))),
        "that it ends");
    row(
        "steps/s with 1,000 partners, against 3",
        job(DialogueWork.class, "partners", "1000"),
        job(DialogueWork.class, "partners", "3"),
        "1");
    row(
        "the same, live, with residents as partners",
        live("live-partners", "1000"),
        live("live-partners", "3"),
        "1");
  }

  private List<String> live(String work, String size) throws Exception {
    return best(
        Stream.of("1", "2").map(threads -> job(DialogueWork.class, work, size, threads)).toList());
  }

  private void schemeRows() throws Exception {
    List<String> peer =
        best(
            Stream.of("guile", "kawa", "kawa-eval")
                .map(it -> job(SchemeWork.class, "eval", it))
                .toList());
    row(
        "Scheme, fresh expressions read and evaluated/s, against " + peer.getLast(),
        job(SchemeWork.class, "eval", "parley"),
        peer,
        "5 or more");
    for (String work : List.of("fib", "tak", "queens", "sort", "strings")) {
      row(
          work + ", laps/minute, against Guile's interpreter",
          job(SchemeWork.class, work, "parley"),
          job(SchemeWork.class, work, "guile"),
          "3 or more");
      row(
          "the same, against compiled Guile",
          once(job(SchemeWork.class, work, "parley")),
          figure(job(SchemeWork.class, work, "guile-compiled")),
          "none");
      row(
          "the same, against Kawa",
          once(job(SchemeWork.class, work, "parley")),
          figure(job(SchemeWork.class, work, "kawa")),
          "none");
    }
  }

  private double once(List<String> job) throws Exception {
    return tried.getOrDefault(best(List.of(job)), 0.0);
  }

  static String show(double figure) {
    return figure >= 1e6
        ? String.format(Locale.ROOT, "%.2f M", figure / 1e6)
        : String.format(Locale.ROOT, "%,.0f", figure);
  }

  static void row(String work, double parley, String target) {
    System.out.println("| " + work + " | " + show(parley) + " | | | " + target + " |");
  }

  static void row(String work, double parley, double peer, String target) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %s | %.2f | %s |%n",
        work,
        show(parley),
        show(peer),
        parley / peer,
        target);
  }

  /** Runs both sides by turns, so that a change in the machine meets both, and takes medians. */
  private static void row(String work, List<String> parley, List<String> peer, String target)
      throws Exception {
    var ours = new double[JVMS];
    var theirs = new double[JVMS];
    for (int i = 0; i < JVMS; i++) {
      ours[i] = figure(parley);
      theirs[i] = figure(peer);
    }
    row(work, Sampling.middle(ours), Sampling.middle(theirs), target);
  }

  private static List<String> parley(String... args) {
    return job(ParleyWork.class, args);
  }

  /** Pekko's best setting of its threads, its throughput, and the given numbers at once. */
  private List<String> pekko(String work, String... widths) throws Exception {
    var jobs = new ArrayList<List<String>>();
    for (String width : widths) {
      for (String threads : List.of("1", "2")) {
        for (String throughput : List.of("5", "50")) {
          jobs.add(job(PekkoWork.class, work, threads, throughput, width));
        }
      }
    }
    return best(jobs);
  }

  /** Artery's best setting of its threads and its window. */
  private List<String> artery() throws Exception {
    return best(
        Stream.of("1", "2")
            .flatMap(threads ->
                Stream.of("4", "16")
                    .map(window -> job(PekkoRemoting.class, "source", threads, window)))
            .toList());
  }

  private List<String> jason(String work) throws Exception {
    return best(
        Stream.of("Local(pool,1,50)", "Local(pool,2,50)")
            .map(it -> job(AgentWork.class, work, it))
            .toList());
  }

  private List<String> best(List<List<String>> jobs) throws Exception {
    for (List<String> job : jobs) {
      if (!tried.containsKey(job)) {
        tried.put(job, figure(job));
      }
    }
    return Collections.max(jobs, Comparator.comparing(job -> tried.getOrDefault(job, 0.0)));
  }

  static List<String> java(List<String> options, List<String> job) {
    List<String> classPath = List.of("-cp", System.getProperty("java.class.path"));
    return Stream.of(List.of(JAVA), options, classPath, job).flatMap(List::stream).toList();
  }

  static List<String> job(Class<?> main, String... args) {
    return Stream.concat(Stream.of(main.getName()), Stream.of(args)).toList();
  }

  static double figure(List<String> job) throws Exception {
    double figure = Double.parseDouble(output(java(OPTIONS, job)).strip());
    System.err.println("  " + String.join(" ", job) + ": " + show(figure));
    return figure;
  }

  private static double millis(String... command) throws Exception {
    return Sampling.median(3, 21, () -> 1000 * Sampling.seconds(() -> output(List.of(command))));
  }

  static String output(List<String> command) throws Exception {
    Process process = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    Sampling.check(process.waitFor() == 0, command);
    return output;
  }
}
