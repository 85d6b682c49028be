package parley.commitments.live;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import parley.commitments.rules.Act;
import parley.commitments.rules.Action;
import parley.commitments.rules.Judge;
import parley.commitments.rules.Rules;
import parley.commitments.rules.State;
import parley.kernel.Compound;
import parley.kernel.Saved;
import parley.kernel.Span;
import parley.kernel.Symbol;
import parley.kernel.Term;

/**
 * One role of a conversation. Its copy stands still while its mind thinks, and what the others do
 * meanwhile waits in its inbox, in the order in which they did it. So delivery is causal.
 */
final class Party implements State.Observer {
  /** Where its mind is. */
  enum Mood {
    /** It has yet to be asked about the copy as it now is. */
    FRESH,
    ASKED,
    WAITING,
    DONE
  }

  final int seat;
  final boolean played;
  final State copy;
  final Judge judge;
  final Agenda agenda;
  final Map<Term, Action> actions = new LinkedHashMap<>();
  final Queue<Act> inbox = new ArrayDeque<>();
  Mood mood = Mood.FRESH;

  /** If it is played: the facts that have come or gone since its agent last heard. */
  private final Set<Term> news = new LinkedHashSet<>();

  /**
   * How often its copy has changed. A mind's thread reads the copy only under this party's lock.
   */
  long version;

  Party(Rules rules, int seat, boolean played) {
    this.seat = seat;
    this.played = played;
    rules.actions().stream()
        .filter(it -> it.role() == seat)
        .forEach(it -> actions.put(it.name(), it));
    this.agenda = new Agenda(List.copyOf(actions.values()));
    this.copy = rules.start(this);
    this.judge = new Judge(copy);
  }

  @Override
  public void changed(Term fact) {
    agenda.changed(fact);
    if (played) {
      news.add(fact);
    }
  }

  void news(BiConsumer<Term, Boolean> each) {
    Map<Boolean, List<Term>> there =
        news.stream().collect(Collectors.partitioningBy(copy.facts()::contains));
    news.clear();
    for (boolean now : List.of(false, true)) {
      there.getOrDefault(now, List.of()).forEach(fact -> each.accept(fact, now));
    }
  }

  synchronized void save(Saved out) {
    copy.save(out);
    out.put(new Symbol(mood.name()))
        .put(version)
        .putEach(inbox, act -> out.put(act.action().index()).put(act.message()));
  }

  /** Its agenda is made afresh when it is first needed. */
  void restore(Saved in, Rules rules) {
    copy.restore(in);
    news.clear();
    mood = Mood.valueOf(in.term().asText());
    version = in.term().asLong();
    in.each(() -> {
      int action = in.index();
      List<Term> args = ((Compound) in.term()).args().asList();
      inbox.add(
          action < rules.actions().size()
              ? new Act(rules.actions().get(action), new ArrayList<@Nullable Term>(args))
              : rules.breach(args.getFirst()));
    });
  }

  /** The act of a message that its menu has admitted. */
  Act act(Compound call) {
    return new Act(
        Objects.requireNonNull(actions.get(call.name())),
        new ArrayList<@Nullable Term>(call.args().asList()));
  }

  synchronized void perform(Act act) {
    version++;
    Rules.perform(act, copy);
    mood = Mood.FRESH;
  }

  synchronized boolean allows(Act act) {
    return judge.allows(act);
  }

  synchronized boolean canAct() {
    return agenda.hasAny(judge);
  }

  /** Where the first action is written that it can take. It must have one. */
  synchronized Span place() {
    return agenda.all(judge).stream()
        .map(Act::action)
        .min(Comparator.comparingInt(Action::index))
        .orElseThrow()
        .place();
  }
}
