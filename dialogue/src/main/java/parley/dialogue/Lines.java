package parley.dialogue;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.kernel.Notation;
import parley.kernel.Term;

/** The partners of a {@link Live} dialogue, what comes from them, and what waits to go to them. */
@SuppressWarnings("ReferenceEquality")
final class Lines {
  final Map<String, Line> byName = new LinkedHashMap<>();
  final ArrayDeque<Line.Post> posts = new ArrayDeque<>();
  final Promises promises = new Promises();
  final Floor floor = new Floor();

  /** From seat 1, as 0 is the dialogue's own. */
  private final List<@Nullable Line> bySeat = new ArrayList<>();

  private final ArrayDeque<Integer> freeSeats = new ArrayDeque<>();

  Line named(String partner) {
    Line line = byName.get(partner);
    return line != null ? line : open(partner);
  }

  private Line open(String partner) {
    if (freeSeats.isEmpty()) {
      bySeat.add(null);
      freeSeats.push(bySeat.size());
    }
    var line = new Line(partner, freeSeats.pop(), posts, promises);
    bySeat.set(line.seat - 1, line);
    byName.put(partner, line);
    return line;
  }

  Line at(int seat) {
    return Objects.requireNonNull(bySeat.get(seat - 1));
  }

  /** The line of a partner who takes a place in the order, perhaps before it has quite left. */
  Line joining(String partner) {
    Line line = named(partner);
    if (line.leaving) {
      line.leaving = false;
      posts.removeIf(post -> post.to() == line && post.message() == null);
      line.inbox = new Inbox(line);
      line.inputs = line.inbox.start();
      line.gone = null;
      line.heardOut = false;
    }
    line.next = line;
    line.previous = line;
    floor.note(line);
    return line;
  }

  /** Forgets a partner that has been removed, once all has been sent to it. */
  void drop(Line line) {
    byName.remove(line.partner);
    bySeat.set(line.seat - 1, null);
    freeSeats.push(line.seat);
    promises.forget(line, Messages.failed(line.partner + " has been removed"));
    line.dropped = true;
    floor.noteRemoval();
  }

  /** Puts a message in a partner's stream, and says whether that was still open. */
  boolean add(Line line, Term message, @Nullable Object token) {
    Inbox inbox = line.inbox;
    if (inbox.hasEnded()) {
      return false;
    } else if (message.equals(Messages.FINISHED)) {
      inbox.close();
    } else if (!inbox.hasRoomFor(message)) {
      inbox.add(
          Messages.failed(
              line.partner
                  + " has more unused inputs than the limit of "
                  + Notation.count(Inbox.MESSAGES, "message")
                  + " or "
                  + (Inbox.WEIGHT >> 20)
                  + " MB"));
      inbox.close();
    } else if (Messages.is(message, Messages.LATER, 1)) {
      inbox.add(new Promise(line, Messages.arg(message, 0)));
    } else {
      inbox.add(token == null ? message : new Arrival(message, token));
    }
    line.wanted = false;
    floor.note(line);
    return true;
  }

  /** How many messages no step has used. */
  long unused() {
    return byName.values().stream().mapToLong(line -> line.inbox.count).sum();
  }
}
