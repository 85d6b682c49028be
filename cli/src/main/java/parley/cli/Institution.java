package parley.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import parley.host.SourceFiles;
import parley.kernel.Input;
import parley.kernel.Protocol;
import parley.kernel.Source;
import parley.kernel.Term;
import parley.kernel.steering.Explorable;
import parley.runtime.Parley;
import parley.runtime.Setup;

/** Loads a scene and the scenes that answer its decisions, and applies the settings to each. */
final class Institution {
  private final Parley parley;
  private final Abroad abroad;
  private final Console console;
  private final Fitting fitting;
  private final MindSpecs specs;
  private final Settings top;
  private final Map<Path, Source> pinned;
  private final Map<Path, Setup> setups = new LinkedHashMap<>();
  private final Set<String> bound = new HashSet<>();
  private final Set<String> supplied = new HashSet<>();

  final Setup root;

  /** Takes the settings of the first scene, with those of the command line as their last layer. */
  Institution(
      Source source, Path file, Settings settings, Parley parley, Abroad abroad, Console console) {
    this(source, file, settings, new MindSpecs(parley, abroad, console, false), Map.of());
  }

  /** The same with minds that may be shared, and the text to use for some files of child scenes. */
  Institution(
      Source source, Path file, Settings settings, MindSpecs specs, Map<Path, Source> pinned) {
    this.abroad = specs.abroad;
    this.parley = specs.parley;
    this.console = specs.console;
    this.fitting = new Fitting(console);
    this.specs = specs;
    this.pinned = pinned;
    this.top = settings;
    this.root = load(source, file, settings, settings.minds);
    checkBound(settings, root);
    if (settings.random != null) {
      root.random(settings.random.whole(Long.MIN_VALUE, Long.MAX_VALUE));
    }
    root.budget(settings.budget());
  }

  Collection<Setup> scenes() {
    return setups.values();
  }

  /** Asks at the terminal for the inputs that nobody has supplied. */
  void askForInputs() {
    Protocol protocol = root.protocol();
    for (Input input : protocol.inputs()) {
      if (!supplied.contains(input.name())
          && specs.person().ask(input, protocol.vocabulary()) instanceof Term value) {
        root.input(input.name(), value);
      }
    }
  }

  static Path key(Path file) {
    return file.toAbsolutePath().normalize();
  }

  private Setup load(Source source, Path file, Settings own, List<List<Setting>> minds) {
    Explorable scene = fitting.compile(source, own.cast);
    Setup setup = setups.isEmpty() ? abroad.setUp(parley, scene) : parley.setUp(scene);
    setups.put(key(file), setup);
    fitting.warn(setup.protocol());
    own.inputs.forEach(input -> supply(input, setup, own == top));
    List<Path> classPath =
        Stream.concat(top.classPath().stream(), own.classPath().stream()).toList();
    for (List<Setting> layer : minds) {
      setup.overriding();
      layer.stream()
          .filter(mind -> setup.knows(mind.name()))
          .forEach(mind -> bind(mind, setup, classPath));
    }
    if ((specs.serving || console.terminal) && top.random == null) {
      setup.otherwise(specs.human());
    }
    return setup;
  }

  private void supply(Setting setting, Setup setup, boolean first) {
    fitting.supply(
        setting,
        setup.protocol(),
        (name, value) -> {
          if (first) {
            supplied.add(name);
          }
          return setup.input(name, value);
        });
  }

  private void bind(Setting mind, Setup setup, List<Path> classPath) {
    bound.add(mind.name());
    mind.blamed(() ->
        MindSpecs.scene(mind) instanceof Path file
            ? setup.mind(mind.name(), child(file))
            : MindSpecs.player(mind, setup.protocol()) instanceof Path file
                ? setup.play(mind.name(), file)
                : setup.mind(mind.name(), specs.mind(mind, classPath)));
  }

  private Setup child(Path file) {
    Setup loaded = setups.get(key(file));
    if (loaded != null) {
      return loaded;
    }
    Source source = pinned.get(key(file)) instanceof Source text ? text : SourceFiles.read(file);
    Settings own = SettingsFile.beside(file);
    // The first scene's file, then the child's own, then the command line.
    var layers = new ArrayList<List<Setting>>();
    top.minds.forEach(layer -> layers.add(inherited(layer, file)));
    own.minds.forEach(layer ->
        layers.add(
            layers.size() - 1,
            layer.stream().filter(m -> !m.shared() || !names(m, file)).toList()));
    Setup child = load(source, file, own, layers);
    checkBound(own, child);
    return child;
  }

  /** A scene that stands in for a role does not stand in for its own role of that name. */
  private static List<Setting> inherited(List<Setting> layer, Path file) {
    return layer.stream().filter(mind -> !names(mind, file)).toList();
  }

  /** Whether a setting binds a whole role or agent to a scene's file. */
  private static boolean names(Setting mind, Path file) {
    return !mind.name().contains(".")
        && MindSpecs.scene(mind) instanceof Path named
        && key(named).equals(key(file));
  }

  /** Refuses a mind for something that no scene has. */
  private void checkBound(Settings settings, Setup setup) {
    Protocol protocol = setup.protocol();
    for (List<Setting> layer : settings.minds) {
      for (Setting mind : layer) {
        if (!bound.contains(mind.name()) && fitting.applies(mind, whos(protocol))) {
          mind.blamed(() -> setup.require(mind.name()));
        }
      }
    }
  }

  private static List<String> whos(Protocol protocol) {
    var whos = new ArrayList<String>();
    protocol.cast().roles().forEach(role -> whos.add(role.asText()));
    for (var decision : protocol.decisions()) {
      whos.add(decision.name());
      protocol.cast().roles().forEach(role -> whos.add(role.asText() + "." + decision.name()));
    }
    return whos;
  }
}
