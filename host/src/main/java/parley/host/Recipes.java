package parley.host;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import parley.bdi.Player;
import parley.bdi.Reading;
import parley.bdi.Society;
import parley.bdi.syntax.Parser;
import parley.commitments.Machine;
import parley.kernel.BadInputException;
import parley.kernel.Protocol;
import parley.kernel.Source;
import parley.kernel.Term;
import parley.scenes.Scene;

/**
 * All the text that a protocol or a player was compiled from, as a term from which it can be again.
 */
public final class Recipes {
  private Recipes() {}

  /**
   * The recipe of a protocol.
   *
   * @throws BadInputException if it was not compiled from files alone
   */
  public static Term of(Protocol protocol) {
    return Term.of(
        switch (protocol) {
          case Scene it ->
              Map.of("kind", "scene", "source", term(it.place().source()), "cast", it.recast());
          case Machine it -> Map.of("kind", "machine", "source", term(it.place().source()));
          case Society it ->
              Map.of(
                  "kind", "agents",
                  "names", it.sources().keySet(),
                  "sources", it.sources().values().stream().map(Recipes::term).toList(),
                  "included", term(it.included()),
                  "seed", it.seed());
          default ->
              throw new BadInputException(
                  null,
                  protocol.name() + " cannot be journalled, as it has outside agents or is a trace",
                  null);
        });
  }

  /** The recipe of a player. */
  public static Term of(Player player) {
    return Term.of(Map.of("source", term(player.source()), "included", term(player.included())));
  }

  /** Compiles a protocol. Agents tell a listener what they print. */
  public static Protocol protocol(Term recipe, Society.Listener listener) {
    return switch (recipe.field("kind").asText()) {
      case "scene" -> Scene.compile(source(recipe.field("source")), cast(recipe));
      case "machine" -> Machine.compile(source(recipe.field("source")));
      default -> {
        var agents = new LinkedHashMap<String, Source>();
        for (Term name : recipe.field("names").asList()) {
          agents.put(name.asText(), source(recipe.field("sources").asList().get(agents.size())));
        }
        yield new Society(agents, includes(recipe), listener, recipe.field("seed").asLong());
      }
    };
  }

  /** Compiles a player. */
  public static Player player(Term recipe, Machine machine) {
    return new Player(machine, source(recipe.field("source")), includes(recipe));
  }

  /** A source as a term. */
  public static Term term(Source source) {
    return Term.of(Map.of("name", source.name(), "text", source.text()));
  }

  /** The other way round. */
  public static Source source(Term term) {
    return new Source(term.field("name").asText(), term.field("text").asText());
  }

  private static Map<String, Integer> cast(Term recipe) {
    var cast = new TreeMap<String, Integer>();
    recipe.field("cast").asMap().forEach((role, count) -> cast.put(role, (int) count.asLong()));
    return cast;
  }

  private static Term term(Reading included) {
    return Term.of(
        included.files().entrySet().stream()
            .map(it -> List.of(it.getKey(), term(it.getValue())))
            .toList());
  }

  private static Parser.Includes includes(Term recipe) {
    var files = new HashMap<Term, Term>();
    recipe
        .field("included")
        .asList()
        .forEach(it -> files.put(it.asList().getFirst(), it.asList().getLast()));
    return (name, from) ->
        source(Objects.requireNonNull(files.get(Term.of(List.of(name, from.name())))));
  }
}
