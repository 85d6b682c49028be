package parley.bdi;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import parley.bdi.syntax.Parser;
import parley.kernel.Source;

/** Reads the files that agents include, and remembers them, so that they can be stored. */
public final class Reading implements Parser.Includes {
  private final Parser.Includes files;
  private final SequencedMap<List<String>, Source> read = new LinkedHashMap<>();

  Reading(Parser.Includes files) {
    this.files = files;
  }

  @Override
  public Source read(String name, Source from) {
    return read.computeIfAbsent(List.of(name, from.name()), _ -> files.read(name, from));
  }

  /** Each file, by the name that was written and that of the file in which it was. */
  public Map<List<String>, Source> files() {
    return Collections.unmodifiableMap(read);
  }
}
