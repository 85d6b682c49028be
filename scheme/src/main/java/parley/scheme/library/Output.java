package parley.scheme.library;

/** Takes what a program writes to the ports that it has not made itself. */
public interface Output {
  /** The device of the first current output port. */
  int STANDARD = 1;

  /** That of the error port. Any higher is a file of the {@link Host}. */
  int ERROR = 2;

  void write(int device, String text);

  default void flush(int device) {}
}
