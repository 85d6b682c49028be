package parley.dialogue;

import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds who speaks next when anyone may, in a time that does not depend on how many there are.
 * Those who have inputs take one turn each, in the order in which they came to have any.
 */
final class Floor {
  private final ArrayDeque<Line> speaking = new ArrayDeque<>();

  /** Those who may not have been asked to speak. */
  private final ArrayDeque<Line> quiet = new ArrayDeque<>();

  private int removed;

  /** A partner has joined, been heard from or had a turn. The flags spare most calls any work. */
  void note(Line line) {
    if (!line.speaking) {
      line.speaking = speaking.add(line);
    }
    if (!line.quiet) {
      line.quiet = quiet.add(line);
    }
  }

  /** The next who has an input, or whose inputs have just ended; or null. */
  @Nullable Line next() {
    while (!speaking.isEmpty()) {
      Line line = speaking.removeFirst();
      line.speaking = false;
      if (line.seated && (line.inbox.count > 0 || (line.inbox.hasEnded() && !line.heardOut))) {
        line.heardOut = line.inbox.count == 0;
        note(line);
        return line;
      }
    }
    return null;
  }

  /** Goes through those who are to be asked. */
  void invite(Consumer<Line> invitation) {
    while (!quiet.isEmpty()) {
      Line line = quiet.removeFirst();
      line.quiet = false;
      if (line.seated && !line.inbox.hasEnded()) {
        invitation.accept(line);
      }
    }
  }

  /** A partner has been removed. Those are swept out once they may be half of all. */
  void noteRemoval() {
    if (2 * ++removed > Math.max(speaking.size(), quiet.size())) {
      speaking.removeIf(line -> line.dropped);
      quiet.removeIf(line -> line.dropped);
      removed = 0;
    }
  }
}
