package parley.cli;

import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Model.CommandSpec;

/** The commands, in the order of the help. */
enum Subcommand {
  RUN,
  CHECK,
  DRAW,
  PLANS,
  AGENTS,
  TALK,
  SCHEME,
  SERVE,
  TOKEN,
  LOG,
  REPLAY,
  EXPORT,
  PRUNE,
  NAMESERVER,
  AIDE,
  CREDENTIAL;

  /** The one that a line names, or else all. To describe every one takes longer than many a run. */
  static List<Subcommand> neededFor(String[] args) {
    for (Subcommand command : values()) {
      if (args.length > 0 && command.word().equals(args[0])) {
        return List.of(command);
      }
    }
    return List.of(values());
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  CommandSpec spec(Console console) {
    return switch (this) {
      case RUN -> new RunCommand(console).spec();
      case CHECK -> new CheckCommand(console).spec();
      case DRAW -> new DrawCommand(console).spec();
      case PLANS -> new PlansCommand(console).spec();
      case AGENTS -> new AgentsCommand(console).spec();
      case TALK -> new TalkCommand(console).spec();
      case SCHEME -> new SchemeCommand(console).spec();
      case SERVE -> new ServeCommand(console).spec();
      case TOKEN -> new TokenCommand(console).spec();
      case LOG -> new LogCommand(console).spec();
      case REPLAY -> new ReplayCommand(console).spec();
      case EXPORT -> new ExportCommand(console, false).spec();
      case PRUNE -> new ExportCommand(console, true).spec();
      case NAMESERVER -> new NameserverCommand(console).spec();
      case AIDE -> new AideCommand(console).spec();
      case CREDENTIAL -> new CredentialCommand(console).spec();
    };
  }
}
