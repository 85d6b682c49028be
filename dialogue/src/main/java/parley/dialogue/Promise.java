package parley.dialogue;

import java.util.ArrayList;
import java.util.List;
import parley.kernel.Term;

/** A delayed element of a live stream: a message that a partner has put off. */
final class Promise extends Lazy<Term> {
  /** A partner to whom it was passed on, and who has asked for it by that key. */
  record Claim(Line line, Term key) {}

  final Line origin;
  final Term key;
  final List<Claim> claims = new ArrayList<>(0);

  Promise(Line origin, Term key) {
    super(null, null);
    this.origin = origin;
    this.key = key;
  }

  @Override
  void compute() {
    throw new NotYet(origin, this);
  }
}
