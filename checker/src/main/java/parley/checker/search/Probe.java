package parley.checker.search;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parley.checker.values.Answers;
import parley.checker.values.Choices;
import parley.checker.values.Facts;
import parley.checker.values.Guesser;
import parley.kernel.AgentName;
import parley.kernel.Span;
import parley.kernel.Term;
import parley.kernel.Terms;
import parley.kernel.Type;
import parley.kernel.Unknown;
import parley.kernel.steering.Director;
import parley.kernel.steering.Oracle;
import parley.kernel.steering.Post;
import parley.kernel.steering.Topic;

/** Directs one way of making one move, and notes what comes of it. */
final class Probe extends Guesser implements Director {
  /** A move that makes no choice is cut short after so many rounds, so that any loop has states. */
  private static final int ROUNDS = 256;

  /** Sums of unknowns can double in size with each round. */
  private static final int OPEN_ROUNDS = 8;

  /**
   * How many unknowns, and results made of them, a value may be built from before it is blurred.
   */
  private static final int SHARP = 12;

  final Answers answers;
  final List<Integer> senders = new ArrayList<>(0);
  final List<Term> readings = new ArrayList<>(0);
  final List<Post> taken = new ArrayList<>(1);
  final BitSet reached = new BitSet();

  /** The topics and the senders that its receives have looked for in vain. */
  long missedTopics;

  final BitSet missedSenders = new BitSet();

  /** Whether it has looked for anything, other than in a wait that then parked. */
  boolean looked;

  @Nullable Post sent;
  List<Integer> receivers = List.of();
  boolean timesOut;
  int rounds;

  private final Space space;
  private final Choices choices;
  private final boolean open;
  private final BitSet passedOver;
  private final Map<Term, Term> blurred = new HashMap<>(0);
  private int choicesBefore;

  /**
   * Takes whether the agent has an unknown, and the senders whom its first choice may pass over.
   */
  Probe(Space space, Choices choices, boolean open, BitSet passedOver) {
    super(space.reasoner, choices, Facts.NONE);
    this.passedOver = passedOver;
    this.space = space;
    this.choices = choices;
    this.open = open;
    this.answers =
        new Answers(space.task.cast(), space.strategy.coarse(), choices, Unknown.Origin.ANSWER);
  }

  <T> T direct(Supplier<T> work) {
    choicesBefore = choices.made();
    return ScopedValue.where(Oracle.CURRENT, this).call(work::get);
  }

  @Override
  public int sender(int earliest, BitSet offering) {
    int sender = earliest;
    if (space.strategy.overtaking()) {
      var options = (BitSet) offering.clone();
      // Until the move has chosen or taken anything, twins have offered alike.
      options.andNot(taken.isEmpty() && choices.made() == 0 ? passedOver : Space.NOBODY);
      sender = options.nextSetBit(0);
      for (int skip = choices.among(options.cardinality()); skip > 0; skip--) {
        sender = options.nextSetBit(sender + 1);
      }
    }
    senders.add(sender);
    return sender;
  }

  @Override
  public boolean timesOut() {
    timesOut = choices.among(2) == 1;
    return timesOut;
  }

  /**
   * A loop that makes choices is cut at each round, so that its rounds are states and can merge.
   */
  @Override
  public boolean holds() {
    return ++rounds >= (isOpen() ? OPEN_ROUNDS : ROUNDS)
        || choices.made() > choicesBefore
        || (space.strategy.overtaking() && !senders.isEmpty());
  }

  private boolean isOpen() {
    return open || answers.madeUnknown();
  }

  @Override
  public Term now() {
    readings.add(answers.unknown(MOMENT));
    return readings.getLast();
  }

  @Override
  public void sent(Post post, List<Integer> to, Span place) {
    sent = post;
    receivers = to;
  }

  @Override
  public void took(Post post, Span place) {
    taken.add(post);
  }

  @Override
  public void reached(int operation) {
    reached.set(operation);
  }

  @Override
  public void missed(Topic topic, Supplier<BitSet> from, boolean waiting) {
    looked |= !waiting;
    if (space.strategy.partialOrder()) {
      BitSet seats = from.get();
      missedTopics |= seats.isEmpty() ? 0 : topic.bit();
      missedSenders.or(seats);
    }
  }

  @Override
  public void spells(Term value) {
    Terms.walk(
        value,
        part -> {
          if (part instanceof AgentName agent && space.movableSeat(agent) >= 0) {
            space.singledOut.add(space.movableSeat(agent));
          }
        });
  }

  /** A term with each large result replaced by a new unknown, so that a loop has finitely many. */
  Term blur(Term term) {
    return !isOpen()
        ? term
        : Terms.map(
            term,
            part ->
                part instanceof Unknown it
                        && !(it.type() instanceof Type.RecordOf)
                        && size(it) > SHARP
                    ? blurred.computeIfAbsent(it, _ -> standIn(it))
                    : part);
  }

  private Term standIn(Unknown large) {
    Unknown standIn = large.blur(answers.newNumber());
    equate(standIn, large);
    return standIn;
  }

  private static int size(Term term) {
    return Terms.parts(term).stream().mapToInt(Probe::size).sum()
        + (term instanceof Unknown ? 1 : 0);
  }
}
