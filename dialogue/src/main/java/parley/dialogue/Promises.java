package parley.dialogue;

import java.util.ArrayList;
import java.util.List;
import parley.kernel.Compound;
import parley.kernel.Int;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Symbol;
import parley.kernel.Term;

/**
 * Carries laziness between agents. A promise that is passed on gets a new key, which is good only
 * for the partner who was given it. So nobody can ask for what it has not been sent.
 */
final class Promises {
  /** How many that were passed on may be waiting to be asked for. */
  static final int OPEN = 1_000_000;

  private static final Symbol PASSED = new Symbol("passed");

  long lastKey;
  int open;

  /** Gives the message that stands for a promise. */
  Term pass(Promise promise, Line to) {
    if (++open > OPEN) {
      throw new LimitException(
          "more delayed messages have been passed on, and not yet needed, than the limit of "
              + Limits.show(OPEN));
    }
    Term key = Messages.compound(PASSED, Int.of(++lastKey));
    to.passed.put(key, promise);
    return Messages.later(key);
  }

  /** Takes a message if it is about a promise, and says whether it was. */
  boolean take(Line from, Term message) {
    if (Messages.is(message, Messages.HERE, 2)
        && from.needed.remove(Messages.arg(message, 0)) instanceof List<Promise> promises) {
      promises.forEach(promise -> keep(promise, Messages.arg(message, 1)));
      return true;
    } else if (Messages.needed(message) instanceof Term key
        && key instanceof Compound it
        && it.name().equals(PASSED)) {
      if (from.passed.remove(key) instanceof Promise promise) {
        open--;
        promise.claims.add(new Promise.Claim(from, key));
        need(promise);
      } else {
        from.queue(Messages.here(key, Messages.failed("nothing is promised as " + key.brief())));
      }
      return true;
    }
    return false;
  }

  /** Sees to it that a promise gets its value. Its origin is asked once. */
  void need(Promise promise) {
    Line origin = promise.origin;
    if (promise.isKnown()) {
      keep(promise, promise.get());
    } else if (origin.gone instanceof Term why) {
      keep(promise, why);
    } else if (origin.needed.get(promise.key) instanceof List<Promise> alike) {
      if (!alike.contains(promise)) {
        alike.add(promise);
      }
    } else {
      origin.needed.put(promise.key, new ArrayList<>(List.of(promise)));
      origin.queue(Messages.compound(Messages.NEED, promise.key));
    }
  }

  private void keep(Promise promise, Term value) {
    promise.settle(value);
    for (Promise.Claim claim : promise.claims) {
      if (claim.line().gone == null) {
        claim.line().queue(Messages.here(claim.key(), value));
      }
    }
    promise.claims.clear();
  }

  /** Gives a value to all that a partner has been asked for. */
  void giveUp(Line origin, Term why) {
    origin.needed.values().forEach(alike -> alike.forEach(promise -> keep(promise, why)));
    origin.needed.clear();
  }

  /** A partner will neither answer nor ask again. */
  void forget(Line line, Term why) {
    line.gone = why;
    giveUp(line, why);
    open -= line.passed.size();
    line.passed.clear();
  }
}
