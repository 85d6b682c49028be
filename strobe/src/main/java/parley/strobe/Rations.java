package parley.strobe;

import parley.scheme.heap.Quota;

/**
 * What an agent's partners may use.
 *
 * @param message what one message may
 * @param total the bytes that all may hold together
 */
public record Rations(Quota message, long total) {
  public static final Rations DEFAULT =
      new Rations(new Quota(100_000_000, 128 << 20, 32 << 20), 1L << 30);

  /** Partners of one agent. */
  public static final int PARTNERS = 1_000_000;

  /** The bytes of one partner's messages that may wait. */
  public static final int WAITING = 32 << 20;

  /** How many of one partner's past messages are kept, and their bytes. */
  public static final int HISTORY = 1_000;

  public static final int HISTORY_BYTES = 256 << 10;

  /**
   * What the agent's own code may use: for each form of its file, and each hook, goal or decision.
   */
  Quota own() {
    return new Quota(
        Math.min(Quota.UNLIMITED / 10, message.fuel()) * 10,
        Math.max(total, message.memory()),
        Math.max(total, message.kept()));
  }
}
