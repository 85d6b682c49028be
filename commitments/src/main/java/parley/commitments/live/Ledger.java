package parley.commitments.live;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.commitments.rules.Commitment;
import parley.commitments.rules.Effect;
import parley.commitments.rules.State;
import parley.kernel.Debt;
import parley.kernel.Effects;
import parley.kernel.Message;
import parley.kernel.Term;

/** Writes down the life of each commitment, and keeps its deadline. */
final class Ledger implements State.Observer {
  private static final class Account {
    final Commitment terms;
    final List<Debt.Entry> history = new ArrayList<>(2);
    long within;
    long due = Debt.NO_DEADLINE;
    int ticket = -1;

    Account(Commitment terms, long within) {
      this.terms = terms;
      this.within = within;
    }
  }

  private final List<Account> accounts = new ArrayList<>();
  private final Map<Term, Account> open = new HashMap<>();

  /** The debt of each timer. */
  private final Map<Integer, Term> timed = new HashMap<>();

  private final Deque<Integer> freeTickets = new ArrayDeque<>();
  private int nextTicket;
  private @Nullable Effects effects;
  private @Nullable Message cause;

  /** Takes the first ticket that its timers may use. */
  Ledger(int firstTicket) {
    this.nextTicket = firstTicket;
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
      startClock(account, commitment);
    }
  }

  @Override
  public void detached(Term conditional, Term base) {
    Account account = Objects.requireNonNull(open.remove(conditional));
    open.put(base, account);
    note(account, "detached");
    startClock(account, base);
  }

  private void startClock(Account account, Term debt) {
    if (account.within != Effect.NO_DEADLINE) {
      account.due = account.due == Debt.NO_DEADLINE ? effects().after(account.within) : account.due;
      account.ticket = freeTickets.isEmpty() ? nextTicket++ : freeTickets.pop();
      timed.put(account.ticket, debt);
      effects().setTimer(account.ticket, account.due);
    }
  }

  @Override
  public void ended(Term commitment, String how) {
    Account account = Objects.requireNonNull(open.remove(commitment));
    note(account, how);
    if (account.ticket >= 0) {
      effects().cancelTimer(account.ticket);
      stopClock(account.ticket);
    }
  }

  private Term stopClock(int ticket) {
    freeTickets.push(ticket);
    return Objects.requireNonNull(timed.remove(ticket));
  }

  /** Takes a timer that has fired, and gives the debt that is overdue. */
  Term overdue(int ticket) {
    Term debt = stopClock(ticket);
    Objects.requireNonNull(open.get(debt)).ticket = -1;
    return debt;
  }

  boolean hasDeadlines() {
    return !timed.isEmpty();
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
