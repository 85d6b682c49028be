package parley.commitments.live;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.commitments.rules.Commitment;
import parley.commitments.rules.Effect;
import parley.commitments.rules.State;
import parley.kernel.Alarms;
import parley.kernel.Bool;
import parley.kernel.Compound;
import parley.kernel.Debt;
import parley.kernel.Effects;
import parley.kernel.ListTerm;
import parley.kernel.Message;
import parley.kernel.Saved;
import parley.kernel.Term;
import parley.kernel.Text;

/** Writes down the life of each commitment, and keeps its deadline. */
final class Ledger implements State.Observer {
  private static final class Account {
    final Commitment terms;
    final List<Debt.Entry> history = new ArrayList<>(2);
    long within;
    long due = Debt.NO_DEADLINE;
    Alarms.@Nullable Timer timer;

    Account(Commitment terms, long within) {
      this.terms = terms;
      this.within = within;
    }

    void stopClock() {
      if (timer != null) {
        timer.run();
        timer = null;
      }
    }
  }

  private final List<Account> accounts = new ArrayList<>();
  private final Map<Term, Account> open = new HashMap<>();

  private final Alarms alarms;
  private final Consumer<Term> overdue;
  private @Nullable Effects effects;
  private @Nullable Message cause;

  /** Takes what is to hear of each debt whose time is up. */
  Ledger(Alarms alarms, Consumer<Term> overdue) {
    this.alarms = alarms;
    this.overdue = overdue;
  }

  /** The changes that follow come of a message, or of the start if that is null. */
  void because(@Nullable Message message, Effects world) {
    cause = message;
    effects = world;
  }

  private Effects effects() {
    return Objects.requireNonNull(effects);
  }

  private void note(Account account, String event) {
    account.history.add(new Debt.Entry(event, effects().now(), cause));
  }

  @Override
  public void made(Term commitment, long within, @Nullable Term predecessor) {
    var account = new Account(Objects.requireNonNull(Commitment.of(commitment)), within);
    if (predecessor != null && open.get(predecessor) instanceof Account old) {
      account.due = old.due;
    }
    accounts.add(account);
    open.put(commitment, account);
    note(account, "made");
    if (account.terms.condition() == null) {
      startClock(account);
    }
  }

  @Override
  public void detached(Term conditional, Term base) {
    Account account = Objects.requireNonNull(open.remove(conditional));
    open.put(base, account);
    note(account, "detached");
    startClock(account);
  }

  @Override
  public void hastened(Term commitment, long within) {
    Account account = Objects.requireNonNull(open.get(commitment));
    account.within = within;

    if (commitment.equals(account.terms.base())) {
      advance(account, effects().after(within));
    }
  }

  @Override
  public void inherited(Term commitment, Term predecessor) {
    if (open.get(predecessor) instanceof Account old && old.due != Debt.NO_DEADLINE) {
      advance(Objects.requireNonNull(open.get(commitment)), old.due);
    }
  }

  /** Makes a debt due by a time, unless it is due sooner. */
  private void advance(Account account, long due) {
    account.due = account.due == Debt.NO_DEADLINE ? due : Math.min(account.due, due);
    account.stopClock();
    account.timer = alarms.set(account.due, () -> overdue.accept(account.terms.base()), effects());
  }

  private void startClock(Account account) {
    if (account.within != Effect.NO_DEADLINE) {
      advance(account, effects().after(account.within));
    }
  }

  @Override
  public void ended(Term commitment, String how) {
    Account account = Objects.requireNonNull(open.remove(commitment));
    note(account, how);
    account.stopClock();
  }

  void save(Saved out) {
    out.putEach(
        accounts,
        it -> {
          Term fact = it.terms.fact();
          Term standing =
              it.equals(open.get(fact))
                  ? fact
                  : it.equals(open.get(it.terms.base())) ? it.terms.base() : Bool.FALSE;
          out.put(fact)
              .put(it.within)
              .put(it.due)
              .put(standing)
              .put(it.timer == null ? -1 : it.timer.ticket());
          out.putEach(
              it.history,
              entry -> {
                out.put(new Text(entry.event())).put(entry.at());
                out.put(
                    entry.by() instanceof Message by
                        ? Term.of(List.of(by.sender(), by.performative(), by.args(), by.id()))
                        : ListTerm.EMPTY);
              });
        });
  }

  void restore(Saved in) {
    in.each(() -> {
      var account =
          new Account(Objects.requireNonNull(Commitment.of(in.term())), in.term().asLong());
      account.due = in.term().asLong();
      if (in.term() instanceof Compound standing) {
        open.put(standing, account);
      }
      int ticket = in.index();
      if (ticket >= 0) {
        account.timer =
            alarms.restore(
                ticket,
                () -> overdue.accept(account.terms.base()),
                it -> effects().cancelTimer(it));
      }
      in.each(() ->
          account.history.add(
              new Debt.Entry(in.term().asText(), in.term().asLong(), cause(in.term().asList()))));
      accounts.add(account);
    });
  }

  private static @Nullable Message cause(List<Term> parts) {
    return parts.isEmpty()
        ? null
        : new Message(
            "",
            parts.get(0).asText(),
            "",
            parts.get(1).asText(),
            parts.get(2).asList(),
            parts.get(3).asLong(),
            0);
  }

  int size() {
    return accounts.size();
  }

  List<Debt> debts() {
    return accounts.stream()
        .map(it ->
            new Debt(
                it.terms.debtor().asText(),
                it.terms.creditor().asText(),
                it.terms.condition(),
                it.terms.what(),
                it.due,
                List.copyOf(it.history)))
        .toList();
  }
}
