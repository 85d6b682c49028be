package parley.scheme.library;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.kernel.Source;
import parley.scheme.heap.Wrong;

/**
 * The world outside. An interpreter that has none has no way to reach it. A binary file is text
 * with a character for each byte. A method throws {@link Wrong} if it fails.
 */
public interface Host extends Output {
  /** One or more whole lines of standard input, or null at its end. */
  @Nullable String read();

  String contents(String file, boolean binary);

  /**
   * A file of Scheme, whose name is relative to another's or else to the program's; or null if
   * there is none.
   */
  @Nullable Source source(String file, @Nullable Source beside);

  /** Opens a file for writing, and gives its device. */
  int create(String file, boolean binary);

  void close(int device);

  boolean exists(String file);

  void delete(String file);

  List<String> commandLine();

  Map<String, String> environment();

  /** The time since 1970. */
  long microseconds();

  /** The program has called {@code exit}. */
  final class Exit extends RuntimeException {
    public final int status;

    Exit(int status) {
      super(null, null, false, false);
      this.status = status;
    }
  }
}
