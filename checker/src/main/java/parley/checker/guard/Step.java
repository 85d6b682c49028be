package parley.checker.guard;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import parley.checker.values.Answers;
import parley.checker.values.Choices;
import parley.checker.values.Fact;
import parley.checker.values.Facts;
import parley.checker.values.Guesser;
import parley.checker.values.Reasoner;
import parley.kernel.Cast;
import parley.kernel.Compound;
import parley.kernel.Ending;
import parley.kernel.ListTerm;
import parley.kernel.Span;
import parley.kernel.Term;
import parley.kernel.Terms;
import parley.kernel.Unknown;
import parley.kernel.steering.Cue;
import parley.kernel.steering.Director;
import parley.kernel.steering.Oracle;
import parley.kernel.steering.Post;
import parley.kernel.steering.Steered;
import parley.kernel.steering.Topic;

/** One way of making one move of an outside agent. */
final class Step extends Guesser implements Director {

  /** The rounds of a loop with no choice in it that count as one move. */
  private static final int ROUNDS = 1_000;

  private final Choices choices;

  private final Answers answers;
  private final Standing before;
  private final List<Post> mailbox;
  private @Nullable Post sent;
  private List<Integer> receivers = List.of();

  /** It has looked for a message that has not reached it. */
  boolean missed;

  /** It has done so other than in a wait that then merely parked. */
  boolean looked;

  boolean finished;

  final List<Post> taken = new ArrayList<>();
  private boolean timedOut;
  private int rounds;

  /** Why the role cannot go on this way, if it cannot. */
  @Nullable Ending ending;

  Step(Cast cast, Reasoner reasoner, Choices choices, Standing before) {
    super(reasoner, choices, Facts.of(before.facts()));
    this.choices = choices;
    this.answers = new Answers(cast, true, choices, Unknown.Origin.ANSWER);
    this.before = before;
    this.mailbox = new ArrayList<>(before.mailbox());
  }

  /** Makes the move. What comes of it goes to one of the consumers, unless the role fails. */
  void make(Steered agent, Cue cue, Consumer<Standing> quiet, Consumer<Offer> sending) {
    timedOut |= cue.kind().needsTimer();
    Term answer =
        cue.kind() == Cue.Kind.ANSWER
            ? answers.sparingly(Objects.requireNonNull(cue.decision()).type())
            : null;
    if (ScopedValue.where(Oracle.CURRENT, this).call(() -> agent.move(cue, answer, this))
        == Steered.Pause.ENDED) {
      ending = agent.ending();
      return;
    }
    report(agent, cue.seat(), quiet, sending);
  }

  /**
   * Lets a wait that the move has just parked in time out. It is saved as about to be tried, so it
   * has no cue for that later.
   */
  void timeOut(Steered agent, Cue parked, Cue.Kind kind, Consumer<Standing> then) {
    if (ending == null
        && sent == null
        && agent.cue(parked.seat(), parked.strand(), kind) instanceof Cue timeout) {
      timedOut |= kind.needsTimer();
      agent.move(timeout, null, this);
      report(agent, parked.seat(), then, _ -> {});
    }
  }

  private void report(Steered agent, int seat, Consumer<Standing> quiet, Consumer<Offer> sending) {
    var results = new TreeMap<>(before.results());
    results.putAll(agent.results());
    var after =
        new Standing(
            agent.save(seat),
            List.copyOf(mailbox),
            before.seen(),
            ListTerm.EMPTY,
            results,
            before.timedOut() || timedOut);
    // Numbers in order of appearance make standings equal that differ only in those.
    var numbers = new HashMap<Term, Term>();
    UnaryOperator<Term> renumber =
        term ->
            Terms.map(
                term,
                part ->
                    part instanceof Unknown it && it.operation() == null
                        ? numbers.computeIfAbsent(it, _ -> it.renumber(numbers.size()))
                        : part);
    Term content = sent == null ? null : renumber.apply(sent.content());
    Standing renumbered = after.map(renumber, Facts.NONE);
    Facts facts = Facts.NONE;
    for (Fact fact :
        assumed()
            .without(part ->
                part instanceof Unknown it && it.operation() == null && !numbers.containsKey(it))
            .list()) {
      facts = facts.insisting(fact.map(renumber));
    }
    if (content instanceof Compound message) {
      sending.accept(new Offer(message, List.copyOf(receivers), renumbered.map(it -> it, facts)));
    } else {
      quiet.accept(renumbered.map(it -> it, facts));
    }
  }

  @Override
  public int sender(int earliest, BitSet senders) {
    return senders.stream().skip(choices.among(senders.cardinality())).findFirst().orElseThrow();
  }

  @Override
  public boolean timesOut() {
    timedOut = choices.among(2) == 1;
    return timedOut;
  }

  /** A loop that makes choices is cut at each round, so that rounds that are alike merge. */
  @Override
  public boolean holds() {
    return choices.made() > 0 || answers.madeUnknown() || ++rounds == ROUNDS;
  }

  @Override
  public Term now() {
    return answers.unknown(MOMENT);
  }

  @Override
  public void sent(Post post, List<Integer> to, Span place) {
    sent = post;
    receivers = to;
  }

  @Override
  public void took(Post post, Span place) {
    mailbox.remove(post);
    taken.add(post);
  }

  @Override
  public void missed(Topic topic, Supplier<BitSet> senders, boolean waiting) {
    if (!senders.get().isEmpty()) {
      missed = true;
      looked |= !waiting;
    }
  }

  @Override
  public void finished() {
    finished = true;
  }
}
