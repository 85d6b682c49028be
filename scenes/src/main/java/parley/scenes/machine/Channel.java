package parley.scenes.machine;

import java.util.List;
import parley.kernel.Compound;
import parley.kernel.ListTerm;
import parley.kernel.Notation;
import parley.kernel.Symbol;
import parley.kernel.Term;

/**
 * A performative with its number of arguments. A scene has one object for each, so they compare by
 * identity. The <i>body</i> of a message is its argument if it has one, and otherwise their list.
 */
public final class Channel {
  final String performative;
  final int arity;

  /** Whether a message may be left unread. */
  final boolean ignored;

  /** Its place among the channels of its scene. */
  final int number;

  private final Symbol symbol;

  public Channel(int number, String performative, int arity, boolean ignored) {
    this.number = number;
    this.symbol = new Symbol(performative);
    this.performative = performative;
    this.arity = arity;
    this.ignored = ignored;
  }

  List<Term> args(Term body) {
    return arity == 1 ? List.of(body) : body.asList();
  }

  Compound content(Term body) {
    return new Compound(symbol, arity == 1 ? ListTerm.owning(new Term[] {body}) : (ListTerm) body);
  }

  Term body(Compound content) {
    return arity == 1 ? content.args().get(0) : content.args();
  }

  /** The set of topics that holds this channel alone. */
  long bit() {
    return 1L << number;
  }

  String show(Term body) {
    return around(body.toString());
  }

  /** The message whose body is written so. */
  String around(String body) {
    String args = arity == 1 ? body : body.substring(1, body.length() - 1);
    return performative + "(" + Notation.clip(args, 120) + ")";
  }
}
