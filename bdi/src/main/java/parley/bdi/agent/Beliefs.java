package parley.bdi.agent;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.bdi.logic.Copier;
import parley.bdi.logic.Exchange;
import parley.bdi.logic.Frozen;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;
import parley.bdi.syntax.Program;
import parley.bdi.syntax.Trigger;
import parley.commitments.rules.Commitment;
import parley.commitments.rules.State;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Saved;
import parley.kernel.Term;

/**
 * Changes to what an agent believes, and the events that they raise. Where its program speaks of
 * {@code c/3} or {@code cc/4}, those are commitments: they are implied, and normalised after every
 * change, by the same {@link State} that a machine has.
 */
final class Beliefs implements State.Observer {
  static final Value[] SELF = {new Struct("source", Struct.atom("self"))};

  /** Beliefs of one agent. */
  static final int MOST = 10_000_000;

  final BeliefBase base = new BeliefBase();
  private final Agent agent;
  private final @Nullable State commitments;

  /** The facts that normalising has added or removed. */
  private final Set<Term> shifted = new LinkedHashSet<>();

  Beliefs(Agent agent, boolean hasCommitments) {
    this.agent = agent;
    this.commitments = hasCommitments ? new State(this) : null;
  }

  static Struct sourced(Struct literal) {
    return literal.hasSource() ? literal : literal.alsoAnnotated(SELF);
  }

  private boolean isCommitment(Struct literal) {
    return commitments != null
        && (literal.is("c", 3) || literal.is("cc", 4))
        && BeliefBase.isGround(literal);
  }

  /** Whether only a belief of its own can make a literal hold. */
  boolean isPlain(Struct literal) {
    return !isCommitment(literal)
        && base.candidates(literal).stream().allMatch(entry -> entry.rule == null);
  }

  /** Whether a literal is a commitment that holds though it is not believed. */
  boolean implies(Struct literal) {
    return commitments != null
        && isCommitment(literal)
        && literal.annotations.length == 0
        && base.find(literal) == null
        && commitments.holds(Exchange.term(literal));
  }

  /**
   * Adds a belief, or its new annotations. Returns the literal of its event, or null if nothing is
   * new.
   */
  @Nullable Struct add(Struct given, boolean first) {
    Struct literal = given.annotations.length > 1 ? given.alsoAnnotated() : given;
    if (base.find(literal) instanceof BeliefBase.Entry known) {
      List<Value> had = Arrays.asList(known.literal.annotations);
      Value[] news =
          Stream.of(literal.annotations).filter(it -> !had.contains(it)).toArray(Value[]::new);
      known.literal = known.literal.alsoAnnotated(news);
      return news.length == 0 ? null : literal.annotated(news);
    } else if (base.size() == MOST) {
      throw new LimitException(
          agent.name + " has more beliefs than the limit of " + Limits.show(MOST));
    } else if (commitments == null || !BeliefBase.isGround(literal)) {
      base.add(new BeliefBase.Entry(literal, null), first);
      return literal;
    }
    Term fact = Exchange.term(literal);
    commitments.addAll(List.of(fact), Map.of());
    boolean stays = commitments.facts().contains(fact);
    if (stays) {
      base.add(new BeliefBase.Entry(literal, null), first);
    }
    catchUp(commitments);
    return stays ? literal : null;
  }

  @Override
  public void changed(Term fact) {
    if (Commitment.of(fact) != null) {
      shifted.add(fact);
    }
  }

  private void catchUp(State state) {
    for (Term fact : shifted) {
      var literal = (Struct) Exchange.value(fact);
      BeliefBase.Entry entry = base.find(literal);
      if (entry == null && state.facts().contains(fact)) {
        base.add(new BeliefBase.Entry(sourced(literal), null), true);
        agent.raise(Trigger.ADD, sourced(literal), null);
      } else if (entry != null && !state.facts().contains(fact)) {
        base.remove(entry);
        agent.raise(Trigger.DELETE, entry.literal, null);
      }
    }
    shifted.clear();
  }

  /**
   * Takes the annotations of a pattern from the first belief that fits it, and the belief itself
   * once it has no source. This binds the pattern. Returns the literal of its event, or null if
   * none fits.
   */
  @Nullable Struct delete(Struct pattern) {
    for (BeliefBase.Entry entry : base.candidates(pattern)) {
      if (entry.rule == null && agent.bindings.unify(pattern, Copier.apart(entry.literal))) {
        Value[] gone = ((Struct) agent.evaluator.copy(pattern)).annotations;
        Struct event = entry.literal.annotated(gone);
        entry.literal =
            entry.literal.annotated(
                Stream.of(entry.literal.annotations)
                    .filter(it -> !Arrays.asList(gone).contains(it))
                    .toArray(Value[]::new));
        if (entry.literal.hasSource()) {
          return event;
        }
        forget(entry);
        return event.alsoAnnotated(entry.literal.annotations);
      }
    }
    return null;
  }

  /** Deletes every belief that fits a pattern, whatever its sources. */
  void abolish(Value pattern) {
    for (BeliefBase.Entry entry :
        pattern instanceof Struct it && !it.name.equals(Struct.ANNOTATED)
            ? List.copyOf(base.candidates(it))
            : base.all()) {
      int mark = agent.bindings.mark();
      if (entry.rule == null && agent.bindings.unify(pattern, Copier.apart(entry.literal))) {
        agent.bindings.undo(mark);
        forget(entry);
        agent.raise(Trigger.DELETE, entry.literal, null);
      }
    }
  }

  private void forget(BeliefBase.Entry entry) {
    base.remove(entry);
    if (commitments != null && BeliefBase.isGround(entry.literal)) {
      commitments.delete(Exchange.term(entry.literal));
      shifted.clear();
    }
  }

  /** A rule goes by its place among some clauses. */
  void save(Saved out, Frozen.Writer values, List<Program.Clause> clauses) {
    var places = new IdentityHashMap<Program.Clause, Integer>();
    clauses.forEach(clause -> places.put(clause, places.size()));
    out.putEach(
        base.all(),
        entry -> {
          values.put(entry.rule == null ? entry.literal : null);
          if (entry.rule != null) {
            out.put(Objects.requireNonNull(places.get(entry.rule)));
          }
        });
    if (commitments != null) {
      commitments.save(out);
    }
  }

  void restore(Saved in, Frozen.Reader values, List<Program.Clause> clauses) {
    in.each(() -> {
      if (values.optional() instanceof Struct belief) {
        base.add(new BeliefBase.Entry(belief, null), false);
      } else {
        Program.Clause rule = clauses.get(in.index());
        base.add(new BeliefBase.Entry(rule.head(), rule), false);
      }
    });
    if (commitments != null) {
      commitments.restore(in);
      shifted.clear();
    }
  }
}
