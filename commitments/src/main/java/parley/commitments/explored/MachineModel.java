package parley.commitments.explored;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.commitments.rules.Action;
import parley.commitments.rules.Effect;
import parley.commitments.rules.Rules;
import parley.kernel.Compound;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;
import parley.kernel.LimitException;
import parley.kernel.ListTerm;
import parley.kernel.Outline;
import parley.kernel.Span;
import parley.kernel.Term;
import parley.kernel.steering.Model;
import parley.kernel.steering.Open;
import parley.kernel.steering.Outlook;
import parley.kernel.steering.Post;
import parley.kernel.steering.Steered;
import parley.kernel.steering.Survey;
import parley.kernel.steering.Topic;

/** A machine for the checker's search. See {@link World}. */
public final class MachineModel implements Model {
  private static final Outlook ANYTHING = new Outlook(0, new BitSet(), 0, 0, true);

  private final Atlas atlas;
  private final boolean prompt;

  /** Makes one that has met no state yet. */
  public MachineModel(Rules rules) {
    this(new Atlas(rules), false);
  }

  private MachineModel(Atlas atlas, boolean prompt) {
    this.atlas = atlas;
    this.prompt = prompt;
  }

  /**
   * Actions that only add, and whose preconditions only ask for facts, commute and cannot be
   * refused (theorem 1 of the paper). So it is enough to follow the runs in which each is received
   * at once. A closure or a deadline is not of that kind: crossing can bring one about that no
   * order would.
   */
  @Override
  public Model reduced() {
    Rules rules = atlas.rules;
    boolean onlyAdds =
        Stream.concat(
                rules.initially().stream(),
                rules.actions().stream().flatMap(it -> it.effects().stream()))
            .allMatch(it -> it instanceof Effect.Add add && add.within() == Effect.NO_DEADLINE);
    return new MachineModel(
        atlas, onlyAdds && rules.actions().stream().noneMatch(it -> it.precondition().negates()));
  }

  /**
   * The machine's own graph, to be drawn.
   *
   * @throws LimitException if it has too many states
   */
  public Outline outline() {
    return new StateGraph(atlas, () -> null).outline();
  }

  @Override
  public Survey survey(Supplier<@Nullable Diagnostic> interruption) {
    return new StateGraph(atlas, interruption).survey();
  }

  @Override
  public Steered start(Map<String, Term> inputs) {
    return new World(atlas, false, null);
  }

  @Override
  public Open open(Map<String, Term> inputs, Set<Integer> seats) {
    throw new UnsupportedOperationException("a role of a machine is played through its mind");
  }

  @Override
  public Steered alone(int seat, Term state, List<Post> mailbox) {
    return new World(atlas, prompt, seat == 0 ? state : null);
  }

  @Override
  public Ending standstill(List<Term> states, List<List<Post>> mailboxes, Term guards) {
    return new World(atlas, prompt, states.getFirst()).ending();
  }

  @Override
  public Term disturbed(int seat, Term state) {
    return state;
  }

  @Override
  public Outlook outlook(Term state) {
    return ANYTHING;
  }

  @Override
  public Topic topic(Compound content) {
    return new Topic(1, 0, false);
  }

  @Override
  public Term guards() {
    return ListTerm.EMPTY;
  }

  @Override
  public Term guard(Term guards, Compound content) {
    return guards;
  }

  @Override
  public Term tidy(Term guards, Predicate<Term> gone) {
    return guards;
  }

  @Override
  public List<Term> constants() {
    return List.of();
  }

  @Override
  public List<List<Integer>> interchangeable() {
    return List.of();
  }

  @Override
  public List<Span> unreached(BitSet reached) {
    return atlas.rules.actions().stream()
        .filter(it -> !reached.get(it.index()))
        .map(Action::place)
        .toList();
  }
}
