package parley.runtime;

import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.dialogue.Messages;
import parley.kernel.AgentName;
import parley.kernel.Cast;
import parley.kernel.Decision;
import parley.kernel.LimitException;
import parley.kernel.Notation;
import parley.kernel.RoleName;
import parley.kernel.Source;
import parley.kernel.Span;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Thrown;
import parley.kernel.Vocabulary;

/** A partner that is a mind. Each output is a question, and the answers come in that order. */
final class MindContact implements Contact {
  private final DialogueDriver driver;
  private final String partner;
  private final Mind mind;
  private final Vocabulary vocabulary;
  private final Span place;
  private final ArrayDeque<Put> open = new ArrayDeque<>();

  /** How many of the open questions a step has waited for. */
  private int awaited;

  MindContact(DialogueDriver driver, String partner, Mind mind) {
    this.driver = driver;
    this.partner = partner;
    this.mind = mind;
    var role = new RoleName(partner);
    var parts = new LinkedHashMap<>(Map.of(new AgentName(driver.cell.name()), role));
    this.vocabulary = new Vocabulary(new Cast(List.of(role), parts), Map.of());
    this.place = new Source(driver.cell.name(), "").span(0, 0);
  }

  @Override
  public void send(String performative, List<Term> args, @Nullable Address replyTo) {
    Term key = Messages.needed(Messages.from(performative, args, Symbol::new));
    var question =
        key == null
            ? new Put(performative, args, null)
            : new Put(Messages.performative(key), Messages.args(key), key);
    open.add(question);
    driver.live.hold(partner, open.size() >= Resident.CAPACITY);
    try {
      mind.ask(question, question);
    } catch (RuntimeException e) {
      question.broke("it threw " + Thrown.describe(e));
    }
  }

  @Override
  public void want() {
    awaited = open.size();
  }

  /** Or the later answers would wait for ever behind one that never comes. */
  @Override
  public void giveUp() {
    for (; awaited > 0; awaited--) {
      open.remove().withdraw();
    }
    deliver();
  }

  /** The last words of a dialogue that is done stay with the mind. */
  @Override
  public void close(@Nullable String failure) {
    open.stream().limit(failure == null ? awaited : open.size()).forEach(Put::withdraw);
    open.clear();
    awaited = 0;
  }

  private void settle(Put question, Term answer) {
    if (question.answer == null) {
      question.answer = answer;
      question.withdraw();
    }
    deliver();
  }

  private void deliver() {
    driver.live.hold(partner, open.size() >= Resident.CAPACITY);
    while (open.peek() instanceof Put first && first.answer instanceof Term value) {
      open.remove();
      awaited = Math.max(0, awaited - 1);
      driver.live.hold(partner, false);
      driver.hear(partner, first.key == null ? value : Messages.here(first.key, value), null);
    }
  }

  private final class Put implements Question, Reply {
    final @Nullable Term key;
    @Nullable Term answer;

    private final long number = driver.nextQuestion();
    private final Decision decision;
    private final List<Term> args;
    private @Nullable Runnable onClose;

    Put(String name, List<Term> args, @Nullable Term key) {
      this.decision = Decision.open(0, name, List.of(), place);
      this.args = args;
      this.key = key;
    }

    void withdraw() {
      if (onClose instanceof Runnable action) {
        onClose = null;
        driver.cell.engine.guarded("an action given to onClose", action);
      }
    }

    @Override
    public boolean answer(@Nullable Object value) {
      try {
        Term term =
            value instanceof Mind.Fail(String why) ? Messages.of("fail", why) : Term.of(value);
        driver.cell.submit(() -> settle(this, term));
        return true;
      } catch (IllegalArgumentException | LimitException e) {
        broke("its answer is out of range: " + e.getMessage());
        return false;
      }
    }

    @Override
    public void broke(@Nullable String reason) {
      Term failure = Messages.failed(Notation.clip(String.valueOf(reason), 1000));
      driver.cell.submit(() -> settle(this, failure));
    }

    @Override
    public void onClose(Runnable action) {
      onClose = action;
    }

    @Override
    public String id() {
      return conversation() + "-" + number;
    }

    @Override
    public String conversation() {
      return driver.id;
    }

    @Override
    public String agent() {
      return driver.cell.name();
    }

    @Override
    public String role() {
      return partner;
    }

    @Override
    public String instructions() {
      return "";
    }

    @Override
    public Decision declaration() {
      return decision;
    }

    @Override
    public Vocabulary vocabulary() {
      return vocabulary;
    }

    @Override
    public List<Term> args() {
      return args;
    }
  }
}
