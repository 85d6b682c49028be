package parley.bdi.logic;

/**
 * A variable in the text of a plan or a rule. Each use of that text gives it a {@link Ref} of its
 * own.
 */
public final class Slot extends Value {
  final int index;
  final String name;

  /** Takes its number in its plan or rule. */
  public Slot(int index, String name) {
    this.index = index;
    this.name = name;
  }

  @Override
  public boolean isSettled() {
    return false;
  }
}
