package parley.runtime;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.dialogue.Messages;
import parley.kernel.Term;

/**
 * A partner that is every sender who is no other. They share one stream, so none may end it or put
 * a message off, and a promise that one is sent is good for that one alone.
 */
final class Callers implements Contact {
  final String partner;

  private final DialogueDriver driver;

  /** The way back to whoever was sent each promise. */
  private final Map<Term, Address> promised = new HashMap<>();

  Callers(DialogueDriver driver, String partner) {
    this.driver = driver;
    this.partner = partner;
  }

  /** Whether a caller may send a message. */
  boolean admits(Term message, Address from) {
    if (Messages.needed(message) instanceof Term key
        && promised.get(key) instanceof Address owner) {
      return owner.name().equals(from.name()) && promised.replace(key, from) != null;
    }
    return !message.equals(Messages.FINISHED)
        && !isPromise(Messages.performative(message), Messages.args(message));
  }

  private static boolean isPromise(String performative, List<Term> args) {
    return performative.equals("later") && args.size() == 1;
  }

  @Override
  public void send(String performative, List<Term> args, @Nullable Address replyTo) {
    Address to = replyTo;
    if (to != null && isPromise(performative, args)) {
      promised.put(args.getFirst(), to);
    } else if (performative.equals("here")
        && args.size() == 2
        && promised.containsKey(args.getFirst())) {
      to = promised.remove(args.getFirst());
    }
    driver.post(partner, to, performative, args);
  }
}
