package parley.runtime;

import java.util.List;
import parley.kernel.Decision;
import parley.kernel.KindException;
import parley.kernel.Term;
import parley.kernel.Vocabulary;

/** A decision that one agent needs made now. Any thread may read it. */
public interface Question {
  /** An id that no other question ever has, and that stays the same when it is asked again. */
  String id();

  /** The id of the conversation that asks. */
  String conversation();

  /** The agent that asks, without its {@code !}. */
  String agent();

  /** Its role, without the {@code %}. */
  String role();

  /** The standing instructions of that role, or the empty string. */
  String instructions();

  /** The declaration of the decision. */
  Decision declaration();

  /** The agents and symbols that a string in an answer may stand for. */
  Vocabulary vocabulary();

  /** The arguments, in order. */
  List<Term> args();

  /** The name of the decision. */
  default String decision() {
    return declaration().name();
  }

  /**
   * The argument for a declared parameter, named without its {@code $}.
   *
   * @throws KindException if the declaration has no such parameter
   */
  default Term arg(String parameter) {
    int position = declaration().parameters().indexOf(parameter);
    if (position < 0) {
      throw new KindException(decision() + " has no parameter $" + parameter);
    }
    return args().get(position);
  }
}
