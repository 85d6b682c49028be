package parley.cli;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.kernel.BadInputException;
import parley.kernel.Protocol;
import parley.kernel.Source;
import parley.kernel.steering.Explorable;
import parley.runtime.Edition;

/** The files that a journalled conversation began with, which stand in for those on disk. */
final class Pinned {
  private Pinned() {}

  static Source source(Protocol protocol) {
    if (protocol instanceof Explorable it) {
      return it.place().source();
    }
    throw new BadInputException(null, "the conversation of that id is one of parley agents", null);
  }

  static Map<Path, Source> files(@Nullable Edition edition) {
    var files = new HashMap<Path, Source>();
    for (Protocol protocol : edition == null ? List.<Protocol>of() : edition.protocols()) {
      files.put(Institution.key(Path.of(source(protocol).name())), source(protocol));
    }
    return files;
  }
}
