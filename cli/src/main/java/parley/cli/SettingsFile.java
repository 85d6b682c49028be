package parley.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;
import parley.host.Languages;
import parley.host.Library;
import parley.host.SourceFiles;
import parley.kernel.BadInputException;
import parley.kernel.Bool;
import parley.kernel.Diagnostic;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.kernel.Source;
import parley.kernel.Span;
import parley.kernel.Spelling;
import parley.kernel.Term;

/**
 * Reads the {@code parley.toml} beside a protocol. What stands at its top is for every protocol in
 * the folder, and a table named after one protocol's file holds more for that one alone.
 */
final class SettingsFile {
  private static final List<String> KEYS =
      List.of(
          "minds", "inputs", "cast", "budget", "random", "repeat", "quiet", "json", "class-path");

  private final Source source;
  private final Path folder;
  private final Settings settings = new Settings();

  private SettingsFile(Path file) {
    source = SourceFiles.read(file);
    folder = file.resolveSibling("");
  }

  /** The settings for a protocol, which are empty if there is no file. */
  static Settings beside(Path protocol) {
    Path file = protocol.resolveSibling("parley.toml");
    return Files.exists(file)
        ? new SettingsFile(file).read(stem(protocol.toFile().getName()), Library.has(protocol))
        : new Settings();
  }

  static String stem(String fileName) {
    return Name.normal(fileName.replaceFirst("\\.(map|cm)$", ""));
  }

  private Settings read(String protocol, boolean fromLibrary) {
    TomlTable top = parse();
    List<String> protocols =
        Arrays.stream(
                Objects.requireNonNullElse(folder.toAbsolutePath().toFile().list(), new String[0]))
            .filter(Languages::isProtocol)
            .map(SettingsFile::stem)
            .sorted()
            .toList();
    TomlTable own = null;
    for (String key : top.keySet()) {
      if (KEYS.contains(key)) {
        take(top, key, protocols.size() > 1 || fromLibrary);
      } else if (stem(key).equals(protocol)) {
        own = table(top, key);
      } else if (!protocols.contains(stem(key)) && !Library.names().contains(key)) {
        throw new BadInputException(
            place(top, List.of(key)),
            "`" + key + "` is neither a setting nor a protocol in this folder",
            Spelling.suggestOrList(key, Stream.concat(KEYS.stream(), protocols.stream()).toList()));
      }
    }
    if (own != null) {
      for (String key : own.keySet()) {
        take(own, key, false);
      }
    }
    return settings;
  }

  private TomlTable parse() {
    TomlParseResult parsed;
    try {
      parsed = Toml.parse(source.text());
    } catch (StackOverflowError tooDeep) {
      throw new BadInputException(null, source.name() + " nests too deeply to be read", null);
    }
    if (parsed.hasErrors()) {
      throw new BadInputException(
          parsed.errors().stream()
              .limit(Limits.REPORTED)
              .map(e ->
                  new Diagnostic(
                      Diagnostic.ERROR,
                      span(e.position(), 1),
                      Notation.printable(Notation.clip(String.valueOf(e.getMessage()), 200))))
              .toList());
    }
    return parsed;
  }

  private void take(TomlTable table, String key, boolean shared) {
    switch (key) {
      case "minds" -> {
        // An unquoted `doctor.findSlot` is a table within the table.
        TomlTable minds = table(table, key);
        settings.minds.add(
            minds.keyPathSet().stream().map(path -> setting(minds, path, shared)).toList());
      }
      case "inputs" -> settings.inputs.addAll(entries(table(table, key), shared));
      case "cast" -> settings.cast.addAll(entries(table(table, key), shared));
      case "budget" -> settings.budget.addAll(entries(table(table, key), shared));
      case "random" -> settings.random = setting(table, List.of(key), shared);
      case "repeat" -> settings.repeat = setting(table, List.of(key), shared);
      case "class-path" -> settings.classPath.add(setting(table, List.of(key), shared));
      case "quiet" -> settings.quiet = flag(setting(table, List.of(key), shared));
      case "json" -> settings.json = flag(setting(table, List.of(key), shared));
      default ->
          throw new BadInputException(
              place(table, List.of(key)),
              "there is no setting `" + key + "`",
              Spelling.suggestOrList(key, KEYS));
    }
  }

  private static boolean flag(Setting setting) {
    if (setting.value() instanceof Bool flag) {
      return flag.asBoolean();
    }
    throw setting.refusal(setting.name() + " must be true or false", null);
  }

  private TomlTable table(TomlTable parent, String key) {
    if (parent.get(List.of(key)) instanceof TomlTable table) {
      return table;
    }
    throw new BadInputException(
        place(parent, List.of(key)),
        key + " must be a table",
        "write [" + key + "] on a line of its own");
  }

  private List<Setting> entries(TomlTable table, boolean shared) {
    return table.keySet().stream().map(key -> setting(table, List.of(key), shared)).toList();
  }

  private Setting setting(TomlTable table, List<String> path, boolean shared) {
    Span place = place(table, path);
    try {
      return new Setting(
          String.join(".", path), Term.of(plain(table.get(path), 0)), folder, place, shared);
    } catch (IllegalArgumentException | LimitException e) {
      throw new BadInputException(place, String.valueOf(e.getMessage()), null);
    }
  }

  private static @Nullable Object plain(@Nullable Object value, int depth) {
    return switch (value) {
      case TomlArray array -> {
        var elements = new ArrayList<@Nullable Object>();
        array.toList().forEach(element -> elements.add(plain(element, Limits.deeper(depth))));
        yield elements;
      }
      case TomlTable table -> {
        var fields = new HashMap<String, @Nullable Object>();
        table
            .toMap()
            .forEach((name, field) -> fields.put(name, plain(field, Limits.deeper(depth))));
        yield fields;
      }
      case Temporal date -> date.toString();
      case null, default -> value;
    };
  }

  private @Nullable Span place(TomlTable table, List<String> path) {
    return span(table.inputPositionOf(path), String.join(".", path).length());
  }

  private @Nullable Span span(@Nullable TomlPosition position, int length) {
    if (position == null) {
      return null;
    }
    int end = source.text().length();
    int start = Math.min(end, source.lineStart(position.line()) + position.column() - 1);
    return source.span(start, Math.min(end, start + length));
  }
}
