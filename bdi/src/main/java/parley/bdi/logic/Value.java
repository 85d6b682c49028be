package parley.bdi.logic;

/** A term of AgentSpeak. {@code toString()} writes it as Jason does. */
public abstract sealed class Value permits Num, Str, Struct, Ref, Slot {
  Value() {}

  /** What it stands for: itself, unless it is a variable that is bound. */
  public Value now() {
    return this;
  }

  /** Whether there is no variable in it, bound or not, and nothing left to work out. */
  public boolean isSettled() {
    return true;
  }

  @Override
  public final String toString() {
    return Printer.show(this);
  }
}
