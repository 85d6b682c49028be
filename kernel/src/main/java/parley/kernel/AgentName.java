package parley.kernel;

/** An agent, such as {@code !Doc}. */
public final class AgentName extends Name {
  /** Where the cast that made this name keeps it: a shortcut that takes no part in equality. */
  final int seat;

  /** Makes the agent of this spelling, which has no {@code !}. */
  public AgentName(String spelling) {
    this(spelling, 0);
  }

  AgentName(String spelling, int seat) {
    super(spelling);
    this.seat = seat;
  }

  @Override
  public String toString() {
    return "!" + asText();
  }
}
