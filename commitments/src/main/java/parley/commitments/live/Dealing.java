package parley.commitments.live;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parley.commitments.rules.Act;
import parley.commitments.rules.Action;
import parley.commitments.rules.Judge;
import parley.commitments.rules.Rules;
import parley.commitments.rules.State;
import parley.kernel.Behaviour;
import parley.kernel.Bool;
import parley.kernel.Compound;
import parley.kernel.Debt;
import parley.kernel.Decision;
import parley.kernel.Diagnostic;
import parley.kernel.Effects;
import parley.kernel.Ending;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Message;
import parley.kernel.Scale;
import parley.kernel.Status;
import parley.kernel.Term;

/**
 * One conversation of a machine. Besides the roles' copies it keeps a <i>record</i>: the state that
 * every act gives, in the order of sending. The ledger follows the record, and with turns that are
 * not free the record is the arbiter. The ticket of a role's question is its seat.
 */
public final class Dealing implements Behaviour {
  private static final int NOBODY = -1;

  /** What it takes to keep a fact or an account, with its entries in the indexes. */
  private static final int FACT_BYTES = 400;

  private final Rules rules;
  private final Decision choose;
  private final List<Party> parties;
  private final Ledger ledger;
  private final State record;

  /** Answers and deadlines, in the order in which they came. */
  private final Queue<Consumer<Effects>> events = new ArrayDeque<>();

  private int last = NOBODY;
  private long messages;
  private @Nullable Ending ending;

  /** Takes the decision that each question narrows to its own menu. */
  public Dealing(Rules rules, Decision choose) {
    this.rules = rules;
    this.choose = choose;
    this.parties =
        IntStream.range(0, rules.roles().size()).mapToObj(seat -> new Party(rules, seat)).toList();
    this.ledger = new Ledger(parties.size());
    this.record = new State(ledger);
    events.add(effects -> {
      ledger.because(null, effects);
      record.apply(rules.initially(), new Term[0]);
    });
  }

  @Override
  public int advance(int quota, Effects effects) {
    int steps = events.size() * parties.size();
    try {
      while (ending == null && events.poll() instanceof Consumer<Effects> event) {
        event.accept(effects);
      }
      for (Party party : parties) {
        catchUp(party);
      }
      for (Party party : parties) {
        ask(party, effects);
      }
      ending = ending != null ? ending : standstill();
    } catch (LimitException e) {
      ending =
          Ending.of(
              Status.ERROR, new Diagnostic(Diagnostic.ERROR, null, String.valueOf(e.getMessage())));
    }
    if (ending != null) {
      events.clear();
      effects.finish(ending);
    }
    return steps + 1;
  }

  private boolean isFree() {
    return rules.turns() == Rules.Turns.FREE;
  }

  private void catchUp(Party party) {
    while (ending == null
        && party.mood != Party.Mood.ASKED
        && party.inbox.poll() instanceof Act act) {
      if (isFree() && !party.judge.allows(act)) {
        ending = rules.refused(party.seat, act, party.copy.facts());
      } else {
        party.perform(act);
      }
    }
  }

  private boolean mayAct(Party party) {
    return party.seat != last && party.canAct();
  }

  private void ask(Party party, Effects effects) {
    if (ending == null && party.mood == Party.Mood.FRESH && mayAct(party)) {
      var menu = new Menu(rules, party);
      party.mood = Party.Mood.ASKED;
      effects.ask(party.seat, party.seat, choose.narrowed(menu), menu.args(), choose.place());
    }
  }

  @Override
  public void answered(int ticket, Term value) {
    Party party = parties.get(ticket);
    events.add(effects -> {
      party.mood =
          value.equals(Menu.WAIT)
              ? Party.Mood.WAITING
              : value.equals(Menu.DONE) ? Party.Mood.DONE : Party.Mood.FRESH;
      if (value instanceof Compound call) {
        var act =
            new Act(
                Objects.requireNonNull(party.actions.get(call.name())),
                new ArrayList<@Nullable Term>(call.args().asList()));
        if (stands(act, party)) {
          send(act, isFree(), effects);
        }
      }
    });
  }

  /**
   * An answer that does not stand is dropped, and its role is asked again once it has caught up.
   */
  private boolean stands(Act act, Party party) {
    return isFree()
        ? party.inbox.stream().noneMatch(sent -> sent.action().role() == party.seat)
        : party.seat != last && new Judge(record).enables(act);
  }

  private void send(Act act, boolean ownCopyFirst, Effects effects) {
    int from = act.action().role();
    Compound content = act.message();
    int later = parties.size() - 1;
    boolean watched = effects.sending(later);
    ledger.because(
        new Message(
            "",
            rules.roles().get(from).asText(),
            "",
            content.name().asText(),
            content.args().asList(),
            messages + 1,
            0),
        effects);
    messages += later;
    Rules.perform(act, record);
    if (rules.turns() == Rules.Turns.ALTERNATING && !content.name().equals(Action.BREACH)) {
      last = from;
    }
    for (Party party : parties) {
      if (party.seat == from && ownCopyFirst) {
        party.perform(act);
      } else {
        party.inbox.add(act);
      }
      if (party.seat != from && watched) {
        effects.sent(from, party.seat, content.name().asText(), content.args().asList(), --later);
      }
    }
  }

  @Override
  public void timerFired(int ticket) {
    Term debt = ledger.overdue(ticket);
    events.add(effects -> {
      if (record.debts().contains(debt)) {
        send(rules.breach(debt), false, effects);
      }
    });
  }

  private @Nullable Ending standstill() {
    if (parties.stream().anyMatch(it -> it.mood == Party.Mood.ASKED)) {
      return null;
    } else if (!ledger.hasDeadlines()
        && rules.diverged(parties.stream().map(it -> it.copy.facts()).toList())
            instanceof Ending diverged) {
      return diverged;
    }
    List<Diagnostic> stuck = ledger.hasDeadlines() ? List.of() : describe("stuck");
    return ledger.hasDeadlines()
        ? null
        : stuck.isEmpty() ? Ending.DONE : new Ending(Status.STUCK, 0, stuck);
  }

  @Override
  public boolean canMove() {
    return !events.isEmpty();
  }

  @Override
  public void declined(int ticket, String reason) {
    throw new IllegalStateException("choose can neither fail nor time out");
  }

  /** Once all is delivered any copy will do, and before that the first role's is as good as any. */
  private State agreed() {
    return isFree() && parties.getFirst().inbox.isEmpty() ? parties.getFirst().copy : record;
  }

  @Override
  public Map<String, Term> results() {
    return Map.of("goal", Bool.of(rules.isMetBy(agreed())));
  }

  @Override
  public List<Diagnostic> describe(String kind) {
    var all = new ArrayList<>(rules.debts(agreed().debts(), kind, ""));
    for (Party party : parties) {
      boolean owing = party.mood == Party.Mood.DONE && !agreed().debts().isEmpty();
      if ((party.mood == Party.Mood.WAITING || owing)
          && all.size() < Limits.REPORTED
          && mayAct(party)) {
        all.add(
            new Diagnostic(kind, null, "could act, and has said " + (owing ? "done" : "wait"))
                .about(rules.agent(party.seat)));
      }
    }
    return all;
  }

  @Override
  public List<Debt> ledger() {
    return ledger.debts();
  }

  @Override
  public void weigh(Scale scale) {
    scale.add((long) FACT_BYTES * (ledger.size() + (parties.size() + 1L) * record.facts().size()));
    record.facts().forEach(scale::add);
  }
}
