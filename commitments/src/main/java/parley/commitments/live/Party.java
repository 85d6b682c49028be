package parley.commitments.live;

import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import parley.commitments.rules.Act;
import parley.commitments.rules.Action;
import parley.commitments.rules.Judge;
import parley.commitments.rules.Rules;
import parley.commitments.rules.State;
import parley.kernel.Term;

/**
 * One role of a conversation. Its copy stands still while its mind thinks, and what the others do
 * meanwhile waits in its inbox, in the order in which they did it. So delivery is causal.
 */
final class Party {
  /** Where its mind is. */
  enum Mood {
    /** It has yet to be asked about the copy as it now is. */
    FRESH,
    ASKED,
    WAITING,
    DONE
  }

  final int seat;
  final State copy;
  final Judge judge;
  final Agenda agenda;
  final Map<Term, Action> actions = new LinkedHashMap<>();
  final Queue<Act> inbox = new ArrayDeque<>();
  Mood mood = Mood.FRESH;

  /**
   * How often its copy has changed. A mind's thread reads the copy only under this party's lock.
   */
  long version;

  Party(Rules rules, int seat) {
    this.seat = seat;
    rules.actions().stream()
        .filter(it -> it.role() == seat)
        .forEach(it -> actions.put(it.name(), it));
    this.agenda = new Agenda(List.copyOf(actions.values()));
    this.copy = rules.start(agenda);
    this.judge = new Judge(copy);
  }

  synchronized void perform(Act act) {
    version++;
    Rules.perform(act, copy);
    mood = Mood.FRESH;
  }

  synchronized boolean canAct() {
    return agenda.hasAny(judge);
  }
}
