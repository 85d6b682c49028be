package parley.kernel.steering;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;
import parley.kernel.Term;

/** A conversation in which nothing happens but the moves that it is told to make. */
public interface Steered {
  /** How a move came to its end. */
  enum Pause {
    /** Anyone may move next. */
    FREE,
    /** The {@link Director} cut it short, and nothing else may happen until it has run on. */
    HELD,
    /** It ended the conversation. */
    ENDED
  }

  /** The moves that the agent in a seat can make now. */
  List<Cue> cues(int seat);

  /** One move, if it can be made now. Running a wait that would only fail again counts. */
  @Nullable Cue cue(int seat, int strand, Cue.Kind kind);

  /** Makes a move. The answer is null unless the cue is for one. */
  Pause move(Cue cue, @Nullable Term answer, Director director);

  /**
   * Whether no other strand of an agent could ever take one of some messages, or send a message of
   * the same kind as another to any of its receivers.
   */
  boolean hasNoRival(
      int seat, int strand, List<Post> taken, @Nullable Post sent, List<Integer> receivers);

  /** How it ended, once a move has ended it or no agent has a cue. */
  Ending ending();

  /** The state of an agent, without its mailbox and without the values that it will never use. */
  Term save(int seat);

  /** What is wrong with going round from here for ever, if more can be said than that it does. */
  default List<Diagnostic> whyEndless(String kind) {
    return List.of();
  }

  /** The results recorded so far. */
  Map<String, Term> results();

  /** What the unfinished agents are doing, as diagnostics of the given kind. */
  List<Diagnostic> describe(String kind);
}
