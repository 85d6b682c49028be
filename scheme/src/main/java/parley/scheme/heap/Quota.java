package parley.scheme.heap;

import parley.kernel.LimitException;
import parley.kernel.Limits;

/**
 * What one task may use.
 *
 * @param fuel its steps: about one for each call, and for each 32 bytes that a primitive makes or
 *     goes through
 * @param memory the bytes that its world may hold while it runs
 * @param kept the bytes that its world may hold once it has ended
 */
public record Quota(long fuel, long memory, long kept) {
  /** A size or a count that is never reached. */
  public static final long UNLIMITED = Long.MAX_VALUE / 8;

  public static final Quota NONE = new Quota(UNLIMITED, UNLIMITED, UNLIMITED);

  /** Says that the fuel has run out. */
  public LimitException outOfFuel() {
    return new LimitException("out of fuel: the limit is " + Limits.show(fuel) + " steps");
  }

  /** Says that the memory has run out. */
  public LimitException outOfMemory() {
    return new LimitException("out of memory: the limit is " + size(memory));
  }

  /** Says that too much would be kept. */
  public LimitException keepsTooMuch() {
    return new LimitException(
        "out of memory: the limit on what is kept between messages is " + size(kept));
  }

  private static String size(long bytes) {
    return bytes % (1 << 20) == 0
        ? Limits.show(bytes >> 20) + " MB"
        : Limits.show(bytes) + " bytes";
  }
}
