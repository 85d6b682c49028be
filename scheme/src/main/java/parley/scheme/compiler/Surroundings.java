package parley.scheme.compiler;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.kernel.Span;
import parley.scheme.heap.Cell;

/** What the compiler needs of the interpreter that it works for. */
public interface Surroundings {
  /** The cell of a standard procedure, whatever the program has made of its name. */
  Cell standard(String name);

  /** What a library exports, or null if none has that name yet. */
  @Nullable Map<String, Cell> exports(String library);

  /** Keeps what a library exports. */
  void export(String library, Map<String, Cell> exports);

  /**
   * The data in a file, whose name is relative to that of a place; or null if there is no such
   * file.
   */
  @Nullable List<Object> read(String file, @Nullable Span place, boolean folding);

  /** Whether {@code cond-expand} knows a feature. */
  boolean hasFeature(String feature);
}
