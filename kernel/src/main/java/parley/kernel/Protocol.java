package parley.kernel;

import java.util.List;
import java.util.Map;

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
  String instructions(RoleName role);

  /** What a conversation must be given at its start. */
  List<Input> inputs();

  /** Every decision, each at its own {@linkplain Decision#index index}. */
  List<Decision> decisions();

  /** The decisions that the agent in a seat may have to make. */
  List<Decision> decisionsOf(int seat);

  /** What looks wrong in its file but does not prevent a run. */
  List<Diagnostic> warnings();

  /** A new conversation. There is a value for every input, already admitted by its type. */
  Behaviour start(Map<String, Term> inputs);
}
