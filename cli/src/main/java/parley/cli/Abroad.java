package parley.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.aide.Embassy;
import parley.aide.Network;
import parley.aide.trust.Names;
import parley.kernel.AgentName;
import parley.kernel.BadInputException;
import parley.kernel.Cast;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.kernel.RoleName;
import parley.kernel.Spelling;
import parley.kernel.Term;
import parley.kernel.steering.Explorable;
import parley.runtime.Mind;
import parley.runtime.Parley;
import parley.runtime.Setup;
import parley.scenes.Scene;

/** A run's place on the network. It registers when a scene first needs another agent. */
final class Abroad implements AutoCloseable {
  private final NetworkOptions options;
  private final List<String> outside;
  private final Console console;
  private @Nullable Network network;
  private @Nullable Embassy embassy;
  private String scene = "scene";

  /** Takes each {@code --outside}, as {@code ROLE}, {@code AGENT} or {@code WHO=NAME}. */
  Abroad(NetworkOptions options, List<String> outside, Console console) {
    this.options = options;
    this.outside = outside;
    this.console = console;
  }

  /** Sets the first scene up, with its outside agents if it has any. */
  Setup setUp(Parley parley, Explorable first) {
    scene = Notation.clip(first.name(), Names.LENGTH - 10).replace("…", "");
    if (outside.isEmpty()) {
      return parley.setUp(first);
    }
    if (!(first instanceof Scene)) {
      throw new BadInputException(
          null,
          "--outside is for scenes",
          "a role of a machine is played whole by its mind: --mind ROLE=agent:NAME");
    }
    var players = new LinkedHashMap<AgentName, String>();
    outside.forEach(given -> cast(given, first, players));
    return embassy().setUp(parley, first, players);
  }

  private static void cast(String given, Explorable scene, Map<AgentName, String> players) {
    String[] parts = Name.normal(given).split("=", 2);
    String who = parts[0].strip().replaceFirst("^[%!]", "");
    Cast cast = scene.cast();
    List<Term> members = cast.members(new RoleName(who)).asList();
    List<Term> agents =
        members.isEmpty() && cast.find(who) instanceof AgentName one ? List.of(one) : members;
    if (agents.isEmpty()) {
      List<String> known =
          Stream.concat(cast.roles().stream(), cast.agents().stream()).map(Term::asText).toList();
      throw new BadInputException(
          null,
          scene.name() + " has no role or agent named `" + who + "` to be played from outside",
          Spelling.suggestOrList(who, known));
    }
    List<String> names =
        parts.length == 1
            ? agents.stream().map(Term::asText).toList()
            : List.of(parts[1].replaceFirst("^\\s*agent:", "").split(",", -1));
    if (names.size() != agents.size()) {
      throw new BadInputException(
          null,
          who
              + " is "
              + Notation.count(agents.size(), "agent")
              + ", and --outside gives "
              + Notation.count(names.size(), "name"),
          "put commas between the names");
    }
    for (int i = 0; i < names.size(); i++) {
      players.put((AgentName) agents.get(i), names.get(i).strip());
    }
  }

  Mind mind(String agent) {
    return embassy().mind(agent);
  }

  private Embassy embassy() {
    if (embassy == null) {
      network = options.network(console);
      // Outside agents must know the name. Minds need not, and so several runs can share them.
      String name =
          outside.isEmpty()
              ? scene + "-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt())
              : scene;
      try {
        embassy = network.embassy(options.name(network).orElse(name));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return embassy;
  }

  @Override
  public void close() {
    if (network != null) {
      if (outside.isEmpty()) {
        // All that can be left is questions that were withdrawn.
        network.hurry(Duration.ZERO);
      }
      network.close();
    }
  }
}
