package parley.commitments.live;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parley.commitments.rules.Act;
import parley.commitments.rules.Judge;
import parley.commitments.rules.Rules;
import parley.commitments.rules.State;
import parley.kernel.Alarms;
import parley.kernel.Behaviour;
import parley.kernel.Bool;
import parley.kernel.Compound;
import parley.kernel.Debt;
import parley.kernel.Decision;
import parley.kernel.Diagnostic;
import parley.kernel.Effects;
import parley.kernel.Ending;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Message;
import parley.kernel.Saved;
import parley.kernel.Scale;
import parley.kernel.Status;
import parley.kernel.Term;
import parley.kernel.Vocabulary;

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
  private final Alarms alarms;
  private final Ledger ledger;
  private final State record;

  /** Answers and deadlines, in the order in which they came. */
  private final Queue<Consumer<Effects>> events = new ArrayDeque<>();

  private int last = NOBODY;
  private long messages;
  private @Nullable Ending ending;

  /**
   * Starts one.
   *
   * @param choose the decision that each question narrows to its own menu
   * @param alarms timers whose tickets are no seats
   * @param played the seats that are never asked, as their agents {@link #perform} by themselves
   */
  public Dealing(Rules rules, Decision choose, Alarms alarms, Collection<Integer> played) {
    this.rules = rules;
    this.choose = choose;
    this.alarms = alarms;
    this.parties =
        IntStream.range(0, rules.roles().size())
            .mapToObj(seat -> new Party(rules, seat, played.contains(seat)))
            .toList();
    this.ledger = new Ledger(alarms, this::overdue);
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
      proceed(effects);
      ending = ending(true, () -> describe("stuck"));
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

  /**
   * Takes in the answers and deadlines that have come, delivers, and asks.
   *
   * @throws LimitException if the budget does not cover that
   */
  public void proceed(Effects effects) {
    while (ending == null && events.poll() instanceof Consumer<Effects> event) {
      event.accept(effects);
    }
    deliver(effects);
  }

  private void deliver(Effects effects) {
    for (Party party : parties) {
      catchUp(party);
    }
    for (Party party : parties) {
      ask(party, effects);
    }
  }

  /**
   * Performs an act of a role that is played.
   *
   * @throws KindException if it is not enabled, or the role has no turn
   */
  public void perform(int seat, Term given, Vocabulary vocabulary, Effects effects) {
    Party party = parties.get(seat);
    if (seat == last || ending != null) {
      throw new KindException(given.brief() + " is out of turn");
    } else if (!(new Menu(rules, party).admit(given, vocabulary) instanceof Compound call)) {
      throw new KindException(given.brief() + " is no action");
    } else {
      send(party.act(call), isFree(), effects);
      deliver(effects);
    }
  }

  /** Whether a role that is played can act, and has not been told so since its copy changed. */
  public boolean takesTurn(int seat) {
    Party party = parties.get(seat);
    boolean due = party.mood == Party.Mood.FRESH && mayAct(party);
    party.mood = due ? Party.Mood.DONE : party.mood;
    return due;
  }

  /**
   * Gives each fact that has gone from the copy of a role that is played, and then each that has
   * come.
   */
  public void news(int seat, BiConsumer<Term, Boolean> each) {
    parties.get(seat).news(each);
  }

  private boolean isFree() {
    return rules.turns() == Rules.Turns.FREE;
  }

  private void catchUp(Party party) {
    while (ending == null
        && party.mood != Party.Mood.ASKED
        && party.inbox.poll() instanceof Act act) {
      if (isFree() && !party.allows(act)) {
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
    if (ending == null && !party.played && party.mood == Party.Mood.FRESH && mayAct(party)) {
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
        Act act = party.act(call);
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

  private void send(Act chosen, boolean ownCopyFirst, Effects effects) {
    Act act = chosen.shared();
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
    if (rules.usesTurn(act)) {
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
    alarms.fired(ticket);
  }

  private void overdue(Term debt) {
    events.add(effects -> {
      if (record.debts().contains(debt)) {
        send(rules.breach(debt), false, effects);
      }
    });
  }

  /**
   * How it has ended, if it has. Takes whether the roles that are played are at rest, and why it
   * would be stuck.
   */
  public @Nullable Ending ending(boolean atRest, Supplier<List<Diagnostic>> stuck) {
    if (ending != null
        || !atRest
        || !alarms.isEmpty()
        || parties.stream().anyMatch(it -> it.mood == Party.Mood.ASKED)) {
      return ending;
    }
    return rules.diverged(parties.stream().map(it -> it.copy.facts()).toList())
            instanceof Ending diverged
        ? diverged
        : Ending.stuckOrDone(stuck.get());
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
    synchronized (parties.getFirst()) {
      return Map.of("goal", Bool.of(rules.isMetBy(agreed())));
    }
  }

  @Override
  public List<Diagnostic> describe(String kind) {
    Set<Term> debts;
    synchronized (parties.getFirst()) {
      debts = agreed().debts();
    }
    var all = new ArrayList<>(rules.debts(debts, kind, ""));
    for (Party party : parties) {
      if (party.mood == Party.Mood.ASKED && all.size() < Limits.REPORTED) {
        all.add(
            new Diagnostic(kind, party.place(), "waits for its mind to answer choose")
                .about(rules.agent(party.seat)));
      }
      boolean owing = party.mood == Party.Mood.DONE && !debts.isEmpty();
      if ((party.mood == Party.Mood.WAITING || owing)
          && all.size() < Limits.REPORTED
          && mayAct(party)) {
        all.add(
            new Diagnostic(
                    kind,
                    null,
                    party.played
                        ? "could act, and does not"
                        : "could act, and has said " + (owing ? "done" : "wait"))
                .about(rules.agent(party.seat)));
      }
    }
    return all;
  }

  @Override
  public @Nullable Saved save() {
    if (canMove()) {
      return null;
    }
    var out = new Saved().put(last).put(messages);
    record.save(out);
    parties.forEach(party -> party.save(out));
    ledger.save(out);
    return out;
  }

  /** Makes a new one what was saved. */
  public Dealing restore(Saved in) {
    events.clear();
    last = in.index();
    messages = in.term().asLong();
    record.restore(in);
    parties.forEach(party -> party.restore(in, rules));
    ledger.restore(in);
    return this;
  }

  @Override
  public void restate(int ticket, BiConsumer<Decision, List<Term>> question) {
    var menu = new Menu(rules, parties.get(ticket));
    question.accept(choose.narrowed(menu), menu.args());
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
