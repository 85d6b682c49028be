package parley.kernel.steering;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parley.kernel.Compound;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;
import parley.kernel.Span;
import parley.kernel.Term;

/**
 * A protocol as agents that share nothing but messages. An agent's state is a term that does not
 * say which seat it is in. The <i>guards</i> are one more term: what the protocol's properties
 * remember of the sends so far. Any thread may call any method.
 */
public interface Model {
  /** What its rules show by themselves, if anything. It stops early if it is given a reason to. */
  default @Nullable Survey survey(Supplier<@Nullable Diagnostic> interruption) {
    return null;
  }

  /** This model with fewer orders of its moves, and the same faults. Its traces fit this one. */
  default Model reduced() {
    return this;
  }

  /** A whole conversation at its start. There is a value for every input. */
  Steered start(Map<String, Term> inputs);

  /** A conversation that really runs, but for the agents in some seats. */
  Open open(Map<String, Term> inputs, Set<Integer> seats);

  /** One agent, from a {@linkplain Steered#save saved state}. Its sends meet no guard. */
  Steered alone(int seat, Term state, List<Post> mailbox);

  /** How a conversation ends in which nobody can move. The lists are in the order of the seats. */
  Ending standstill(List<Term> states, List<List<Post>> mailboxes, Term guards);

  /** The state of a {@linkplain Outlook#restless restless} agent once any message has come. */
  Term disturbed(int seat, Term state);

  /** What an agent in a state may yet do. */
  Outlook outlook(Term state);

  /** What kind of message this is. */
  Topic topic(Compound content);

  /** The guards before any send. */
  Term guards();

  /** The guards after a send, or null if it is a breach. */
  @Nullable Term guard(Term guards, Compound content);

  /** The one form of some guards, without what they need not keep about values that are gone. */
  Term tidy(Term guards, Predicate<Term> gone);

  /** The numbers and the texts that the rules write, which are good values to try. */
  List<Term> constants();

  /** Groups of seats whose agents follow the same rules, and whom those rules never name. */
  List<List<Integer>> interchangeable();

  /** Where each stretch begins that lies outside the operations {@linkplain Director#reached}. */
  List<Span> unreached(BitSet reached);
}
