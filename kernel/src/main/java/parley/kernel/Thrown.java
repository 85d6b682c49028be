package parley.kernel;

import java.util.Arrays;

/** Puts an exception from a user's code on one line. */
public final class Thrown {
  private Thrown() {}

  /** The exception, and its {@link #place}. */
  public static String describe(Throwable thrown) {
    return Notation.printable(Notation.clip(thrown.toString(), 500)) + place(thrown);
  }

  /** The first line that it passed outside the JDK and Parley's data, in brackets after a space. */
  public static String place(Throwable thrown) {
    return Arrays.stream(thrown.getStackTrace())
        .filter(
            frame -> frame.getModuleName() == null || !frame.getModuleName().startsWith("java."))
        .filter(frame -> !frame.getClassName().matches("parley\\.(kernel|dialogue)\\..*"))
        .findFirst()
        .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
        .orElse("");
  }
}
