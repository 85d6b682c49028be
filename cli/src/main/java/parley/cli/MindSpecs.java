package parley.cli;

import java.lang.reflect.InvocationTargetException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.commitments.Machine;
import parley.host.Languages;
import parley.journal.Inbox;
import parley.kernel.Notation;
import parley.kernel.Protocol;
import parley.kernel.Spelling;
import parley.runtime.Decider;
import parley.runtime.Mind;
import parley.runtime.Parley;
import parley.runtime.Person;

/** Makes the mind that a SPEC names. Equal specs from one folder give one mind, and one process. */
final class MindSpecs {
  private static final List<String> KINDS =
      List.of("exec", "java", "human", "scene", "agent", "worker");

  private record Key(String spec, Path folder) {}

  final Parley parley;
  final Abroad abroad;
  final Console console;

  /** Whether people and workers are reached through a server's inboxes. */
  final boolean serving;

  private final Map<Key, Mind> made = new HashMap<>();
  private final Map<List<Path>, ClassLoader> loaders = new HashMap<>();
  private @Nullable Person person;

  MindSpecs(Parley parley, Abroad abroad, Console console, boolean serving) {
    this.serving = serving;
    this.abroad = abroad;
    this.parley = parley;
    this.console = console;
  }

  /** The file that a {@code scene:} spec names, or null for any other spec. */
  static @Nullable Path scene(Setting setting) {
    String spec = setting.text().strip();
    return spec.startsWith("scene:") ? setting.folder().resolve(argument(setting, "a file")) : null;
  }

  /** The file that a spec names, if that is an agent which plays a role of a machine. */
  static @Nullable Path player(Setting setting, Protocol protocol) {
    String spec = setting.text().strip();
    return protocol instanceof Machine machine
            && spec.endsWith(".asl")
            && !KINDS.contains(spec.split(":", 2)[0])
            && !Languages.player(machine, setting.folder().resolve(spec)).chooses()
        ? setting.folder().resolve(spec)
        : null;
  }

  Mind human() {
    return serving ? Inbox.PEOPLE : person();
  }

  Person person() {
    if (person == null) {
      person = new Person(console.in, console.err);
    }
    return person;
  }

  Mind mind(Setting setting, List<Path> classPath) {
    String spec = setting.text().strip();
    String kind = spec.split(":", 2)[0];
    return made.computeIfAbsent(
        new Key(spec, setting.folder().toAbsolutePath().normalize()),
        _ ->
            switch (kind) {
              case "exec" -> parley.process(argument(setting, "a command"), setting.folder());
              case "java" -> javaMind(setting, classPath);
              case "agent" -> abroad.mind(argument(setting, "an agent's name"));
              case "human" -> human();
              case "worker" -> {
                if (!serving) {
                  throw setting.refusal(
                      "workers take their questions from a server",
                      "use parley serve, or another mind");
                }
                yield Inbox.WORKERS;
              }
              case String _ when spec.endsWith(".asl") ->
                  parley.agentSpeak(setting.folder().resolve(spec));
              case String _ when spec.endsWith(".scm") ->
                  parley.strobe(spec, setting.folder().resolve(spec)).asMind();
              default ->
                  throw setting.refusal(
                      Notation.quote(Notation.clip(spec, 60))
                          + " is no kind of mind that Parley has",
                      Objects.requireNonNullElse(
                          Spelling.suggest(kind, KINDS),
                          "write exec:COMMAND, java:CLASS, scene:FILE, agent:NAME, FILE.scm, FILE.asl or human"));
            });
  }

  private static String argument(Setting setting, String what) {
    String[] parts = setting.text().split(":", 2);
    if (parts.length < 2 || parts[1].isBlank()) {
      throw setting.refusal(what + " must follow `" + parts[0].strip() + ":`", null);
    }
    return parts[1].strip();
  }

  /** Minds from one class path share a loader, and so their static state. It is never closed. */
  private ClassLoader loader(List<Path> classPath) throws MalformedURLException {
    var urls = new URL[classPath.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = classPath.get(i).toUri().toURL();
    }
    return loaders.computeIfAbsent(
        classPath, _ -> new URLClassLoader(urls, MindSpecs.class.getClassLoader()));
  }

  private Mind javaMind(Setting setting, List<Path> classPath) {
    String name = argument(setting, "the name of a class");
    try {
      Class<?> type =
          loader(Stream.concat(classPath.stream(), Stream.of(setting.folder())).toList())
              .loadClass(name);
      if (!Mind.class.isAssignableFrom(type) && !Decider.class.isAssignableFrom(type)) {
        throw setting.refusal(
            name + " is neither a parley.runtime.Decider nor a parley.runtime.Mind", null);
      }
      var constructor = type.getDeclaredConstructor();
      constructor.trySetAccessible();
      Object instance = constructor.newInstance();
      return instance instanceof Mind mind ? mind : Mind.blocking((Decider) instance);
    } catch (ClassNotFoundException e) {
      throw setting.refusal(
          "there is no class " + name, "name its folder or jar with --class-path");
    } catch (NoSuchMethodException e) {
      throw setting.refusal(name + " needs a constructor that takes no arguments", null);
    } catch (InvocationTargetException | ExceptionInInitializerError e) {
      throw setting.refusal("making a " + name + " threw " + e.getCause(), null);
    } catch (ReflectiveOperationException | MalformedURLException | LinkageError e) {
      throw setting.refusal("cannot make a " + name + ": " + e, null);
    }
  }
}
