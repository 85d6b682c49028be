package parley.checker.search;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.kernel.steering.Outlook;

/** One agent with its mailbox. A state of the conversation is a part for each seat. */
final class Part extends Interner.Numbered {
  /** The most arrivals that are remembered. Looking through more would cost more than it saves. */
  private static final int REMEMBERED = 64;

  static final int FREE = -1;

  private static final long[] NO_ARRIVALS = {};

  final int seat;
  final Piece agent;

  /**
   * The strand that is in the middle of a move, so that no other may make one; or {@link #FREE}.
   */
  final int holder;

  /** Each is the sender's seat, above the id of the content. */
  final long[] letters;

  private final int hash;

  /** The numbers of its unknowns, in the order of their first mention. */
  int[] unknowns = {};

  volatile @Nullable Moves moves;
  volatile Symmetry.@Nullable Profile profile;

  /** Pairs of a letter and the id of the part that its arrival makes of this one. */
  private volatile long[] arrivals = NO_ARRIVALS;

  Part(int seat, Piece agent, int holder, long[] letters) {
    this.seat = seat;
    this.agent = agent;
    this.holder = holder;
    this.letters = letters;
    long mixed = Piece.mix(Piece.mix(seat, holder), agent.id);
    for (long letter : letters) {
      mixed = Piece.mix(mixed, letter);
    }
    this.hash = Long.hashCode(mixed);
  }

  static long letter(int sender, Piece content) {
    return (long) sender << 32 | content.id;
  }

  static int sender(long letter) {
    return (int) (letter >>> 32);
  }

  static int content(long letter) {
    return (int) letter;
  }

  Outlook outlook() {
    return Objects.requireNonNull(agent.outlook);
  }

  /** The id of what the arrival of a letter is known to make of this part, or -1. */
  int after(long letter) {
    long[] known = arrivals;
    for (int i = 0; i < known.length; i += 2) {
      if (known[i] == letter) {
        return (int) known[i + 1];
      }
    }
    return -1;
  }

  /** If two threads race here, one arrival is forgotten, and is worked out again. */
  void remember(long letter, Part after) {
    long[] known = arrivals;
    if (known.length < 2 * REMEMBERED) {
      long[] more = Arrays.copyOf(known, known.length + 2);
      more[known.length] = letter;
      more[known.length + 1] = after.id;
      arrivals = more;
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Part that
        && seat == that.seat
        && agent.id == that.agent.id
        && holder == that.holder
        && Arrays.equals(letters, that.letters);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
