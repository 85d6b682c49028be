package parley.runtime;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import parley.kernel.Saved;
import parley.kernel.Term;
import parley.kernel.binary.Packer;
import parley.kernel.binary.Seal;
import parley.kernel.binary.Unpacker;
import parley.runtime.cell.Alarm;
import parley.runtime.cell.SimulatedClock;

/**
 * The stored state of a {@link Course}. It only saves replaying, so it need not open in another
 * release, and there is none of a course that is seeded, parked, busy or in a child scene.
 */
final class CourseSnapshot {
  private static final String FORMAT = "parley-snapshot 1";

  /** A heavier value is written once, however many variables and mailboxes hold it. */
  private static final int SHARED = 64;

  private CourseSnapshot() {}

  static byte @Nullable [] write(CourseCell cell) {
    var timers = new IdentityHashMap<Alarm, Integer>();
    var askings = new ArrayList<Asking>();
    cell.root.eachOpen(pending -> {
      if (pending instanceof Asking asking) {
        askings.add(asking);
        asking.alarms().forEach(alarm -> timers.put(alarm, asking.ticket()));
      } else {
        timers.put((Alarm) pending, pending.ticket());
      }
    });
    if (cell.extras().random != null
        || cell.ended() != null
        || cell.waiting() > 0
        || !cell.parked.isEmpty()
        || !askings.stream().allMatch(Asking::isForMind)
        || !(cell.root.behaviour.save() instanceof Saved state)) {
      return null;
    }
    askings.sort(Comparator.comparingLong(asking -> asking.number));
    var clock = (SimulatedClock) cell.clock();
    return Seal.write(
        FORMAT,
        out -> {
          terms(state.terms(), out);
          out.number(clock.now()).number(cell.root.messages()).number(cell.childMessages());
          out.number(cell.questionsAsked).number(askings.size());
          askings.forEach(asking -> asking.write(out));
          out.number(timers.size());
          for (Alarm alarm : clock.alarms()) {
            int ticket = Objects.requireNonNull(timers.get(alarm));
            out.number(ticket).number(alarm.at);
            out.number(
                alarm instanceof Pending
                    ? 0
                    : cell.root.pending(ticket) instanceof Asking it && it.isDeadline(alarm)
                        ? 1
                        : 2);
          }
        });
  }

  static CourseCell read(byte[] snapshot, Function<Saved, CourseCell> make) {
    Unpacker in = Seal.open(FORMAT, snapshot);
    CourseCell cell = make.apply(new Saved(terms(in)));
    ((SimulatedClock) cell.clock()).passTo(in.number());
    cell.messagesLeft -= in.number();
    cell.extras().childMessages = in.number();
    cell.messagesLeft -= cell.childMessages();
    cell.questionsAsked = in.number();
    for (long left = in.number(); left > 0; left--) {
      Asking asking = Asking.read(cell.root, in);
      cell.root.hold(asking);
      cell.open.put(asking.number, asking);
    }
    for (long left = in.number(); left > 0; left--) {
      int ticket = (int) in.number();
      long at = in.number();
      long kind = in.number();
      if (kind == 0) {
        cell.root.setTimer(ticket, at);
      } else {
        ((Asking) cell.root.pending(ticket)).setAlarm(kind == 1, at);
      }
    }
    return cell;
  }

  static void terms(List<Term> terms, Packer out) {
    var places = new IdentityHashMap<Term, Integer>();
    out.number(terms.size());
    for (int i = 0; i < terms.size(); i++) {
      Term term = terms.get(i);
      if (term.weight() > SHARED && places.putIfAbsent(term, i) instanceof Integer earlier) {
        out.number(earlier + 1L);
      } else {
        out.number(0).term(term);
      }
    }
  }

  static List<Term> terms(Unpacker in) {
    var terms = new ArrayList<Term>();
    for (long left = in.number(); left > 0; left--) {
      int earlier = (int) in.number();
      terms.add(earlier == 0 ? in.term() : terms.get(earlier - 1));
    }
    return terms;
  }
}
