package parley.benchmarks;

/** What the start of the command is measured against. */
public final class Hello {
  private Hello() {}

  /** Prints a line. */
  public static void main(String[] args) {
    System.out.println("Hello, world");
  }
}
