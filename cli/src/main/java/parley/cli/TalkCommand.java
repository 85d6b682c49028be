package parley.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import parley.aide.Network;
import parley.checker.guard.Guarded;
import parley.host.Languages;
import parley.host.Library;
import parley.host.SourceFiles;
import parley.kernel.Protocol;
import parley.kernel.Source;
import parley.kernel.Spelling;
import parley.runtime.Parley;
import parley.runtime.Strobe;
import parley.scenes.Scene;
import parley.scheme.heap.Quota;
import parley.strobe.Rations;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code parley talk}: a STROBE agent, on standard input and output or on the network. */
final class TalkCommand implements Callable<Integer> {
  private final Console console;
  private final Usage usage =
      new Usage(
          this,
          "talk",
          "Talk to a STROBE agent. Each message is (SENDER PERFORMATIVE CONTENT), and so is each that it sends, with the receiver first.",
          "The line ,taught NAME shows what a partner has taught, and ,help the other commands.",
          "Exit status: 0 done, 2 bad input, 3 a limit or the network.",
          "",
          "Examples:",
          "  echo '(ann order (+ 1 2))' | parley talk",
          "  parley talk examples/teaching/tickets.scm < examples/teaching/tickets.in",
          "  parley talk student.scm --name student --nameserver localhost:7070");
  private final PositionalParamSpec file =
      usage.optional("AGENT", "A .scm file to load into the global environment.");
  private final OptionSpec scenes =
      usage.repeated(
          "--scene",
          "ROLE=FILE",
          "Hand messages whose protocol is the file's name to that scene, with the sender in that role.");
  private final OptionSpec limits =
      usage.repeated(
          "--limit",
          "KIND=N",
          "A message's fuel (100,000,000 steps), memory (128 MB) or what a partner has kept (32 MB); or the total of all partners (1,024 MB).");
  private final NetworkOptions network =
      new NetworkOptions(usage, "Its name on the network. By default, that of its file.");

  TalkCommand(Console console) {
    this.console = console;
  }

  CommandSpec spec() {
    return usage.spec;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path path = file.getValue() instanceof String given ? Path.of(given) : null;
    Source source = path == null ? new Source("", "") : SourceFiles.read(path);
    Rations rations = rations();
    Map<String, Protocol> protocols = protocols();
    if (network.all().stream().anyMatch(it -> it.getValue() != null)) {
      return serve(source, path == null ? "strobe" : Languages.agentName(path), rations, protocols);
    }
    try (var talk = new Talk(console, rations)) {
      protocols.forEach(talk.agent::speak);
      talk.agent.load(source);
      return console.finish(talk.run());
    }
  }

  private Rations rations() {
    Rations first = Strobe.rations();
    var values =
        new LinkedHashMap<String, Long>(
            Map.of(
                "fuel",
                first.message().fuel(),
                "memory",
                first.message().memory(),
                "kept",
                first.message().kept(),
                "total",
                first.total()));
    for (Setting limit : Setting.pairs(limits)) {
      if (!values.containsKey(limit.name())) {
        throw limit.refusal(
            "there is no limit named " + limit.name(),
            Spelling.suggestOrList(limit.name(), new TreeSet<>(values.keySet())));
      }
      values.put(
          limit.name(),
          limit.name().equals("fuel")
              ? limit.whole(1, Quota.UNLIMITED)
              : limit.whole(1, Runtime.getRuntime().maxMemory() >> 20) << 20);
    }
    return new Rations(
        new Quota(
            values.getOrDefault("fuel", 0L),
            values.getOrDefault("memory", 0L),
            values.getOrDefault("kept", 0L)),
        values.getOrDefault("total", 0L));
  }

  private Map<String, Protocol> protocols() {
    var protocols = new HashMap<String, Protocol>();
    for (Setting scene : Setting.pairs(scenes)) {
      Path path = Path.of(scene.text());
      protocols.put(
          SettingsFile.stem(path.toFile().getName()),
          Guarded.of(Scene.compile(Library.read(path)), scene.name()));
    }
    return protocols;
  }

  /** It ends at Ctrl-C or SIGTERM, or if it loses its name. */
  private int serve(Source source, String name, Rations rations, Map<String, Protocol> protocols)
      throws IOException {
    try (var parley = new Parley(1, console::say);
        Network others = network.network(console)) {
      Strobe agent = parley.strobe(network.name(others).orElse(name), source, rations);
      try (var _ = new Signals(agent.resident()::stop, Duration.ofSeconds(5))) {
        protocols.forEach((protocol, scene) -> agent.speak(protocol, scene).join());
        others.join(agent.directory(others::address).resident());
        console.say(agent.start().resident().name() + " is on the network");
        agent.resident().stopped().join();
      }
    }
    return ExitStatus.OK;
  }
}
