package parley.scheme.machine;

/** A procedure of a library that is written in Java. */
public final class Primitive implements Procedure.Native {
  /** What it does. */
  public interface Body {
    Object call(Args args);
  }

  /** Its instruction, or -1. */
  public final int op;

  /** Whether it works on its continuation, which must then be on the heap. */
  final boolean controls;

  private final String name;
  private final int least;
  private final int most;
  private final Body body;

  /** Whether it may give what {@link Args#then} has. */
  private final boolean passesOn;

  public Primitive(
      String name, int least, int most, boolean controls, boolean passesOn, Body body) {
    this.passesOn = passesOn;
    this.name = name;
    this.least = least;
    this.most = most;
    this.controls = controls;
    this.body = body;
    this.op = Op.of(name);
  }

  /** Whether a call with so many arguments simply gives a value. */
  boolean isPlain(int count) {
    return !passesOn && count >= least && count <= most;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public int least() {
    return least;
  }

  @Override
  public int most() {
    return most;
  }

  @Override
  public Object call(Args args) {
    return body.call(args);
  }

  @Override
  public String toString() {
    return show();
  }
}
