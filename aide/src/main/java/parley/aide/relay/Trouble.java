package parley.aide.relay;

import java.util.Locale;
import parley.aide.trust.Names;
import parley.aide.types.MessageType;
import parley.kernel.Compound;
import parley.kernel.ListTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;

/** Why a letter got no answer, or never reached a reasoner. */
public enum Trouble {
  /** No answer came in time. */
  TIMEOUT,
  /** Its receiver could not be reached, or went away. */
  UNDELIVERABLE,
  /** An aide would not take it. */
  REJECTED,
  /** Its sender is one of a ring of reasoners that wait for each other. */
  DEADLOCK;

  /** The answer that says so to an asker, such as {@code timeout(bob, "…")}. */
  public Letter answer(String peer, String why) {
    return failure(new Symbol(peer), new Text(why));
  }

  /** The notice that says so of a letter that was told. It quotes the start of that letter. */
  public Letter notice(String peer, String why, Letter told) {
    return failure(new Symbol(peer), new Text(why), new Text(told.brief()));
  }

  private Letter failure(Term... args) {
    var name = new Symbol(name().toLowerCase(Locale.ROOT));
    return new Letter(Names.AIDE, MessageType.FAILURE, new Compound(name, ListTerm.owning(args)));
  }
}
