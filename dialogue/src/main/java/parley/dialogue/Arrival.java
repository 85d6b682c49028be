package parley.dialogue;

import parley.kernel.Term;

/** A message in a live stream, with whatever its driver needs to answer that very message. */
final class Arrival extends Lazy<Term> {
  final Object token;

  Arrival(Term message, Object token) {
    super(null, message);
    this.token = token;
  }
}
