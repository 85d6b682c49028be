package parley.kernel;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A compiled protocol. It is immutable, and any number of conversations share it. */
public interface Protocol {
  /** The name that its file gives it. */
  String name();

  /** Its agents and symbols. */
  Vocabulary vocabulary();

  /** Who takes part. */
  default Cast cast() {
    return vocabulary().cast();
  }

  /** A role's standing instructions, for a model or a person, or the empty string. */
  default String instructions(RoleName role) {
    return "";
  }

  /** What a conversation must be given at its start. */
  default List<Input> inputs() {
    return List.of();
  }

  /** Every decision, each at its own {@linkplain Decision#index index}. */
  List<Decision> decisions();

  /** The decisions that the agent in a seat may have to make. */
  List<Decision> decisionsOf(int seat);

  /** The seat of its agent that is played from outside, or -1 unless there is just one. */
  default int outsideSeat() {
    int[] seats =
        IntStream.range(0, cast().size())
            .filter(
                seat -> decisionsOf(seat).stream().anyMatch(it -> it.name().equals(Decision.MOVE)))
            .toArray();
    return seats.length == 1 ? seats[0] : -1;
  }

  /** What looks wrong in its file but does not prevent a run. */
  List<Diagnostic> warnings();

  /** A new conversation. There is a value for every input, already admitted by its type. */
  Behaviour start(Map<String, Term> inputs);

  /**
   * The conversation whose state {@link Behaviour#save} has given. Its tickets are still open.
   *
   * @throws KindException if that was of other rules
   */
  default Behaviour restore(Saved saved) {
    throw new KindException(name() + " has no saved states");
  }
}
