package parley.aide.relay;

import java.util.List;
import parley.kernel.Term;

/** What stands behind a relay. Its methods run on the event loop, so they must not block. */
public interface Receiver {
  /** A letter has come. It takes up room until it is settled. */
  void receive(Delivery delivery);

  /** A letter that this agent told has come back. See {@link Trouble#notice}. */
  void returned(Letter notice);

  /** This agent has lost its name to another, while it was cut off from the nameserver. */
  void evicted(String why);

  /** Another agent has sent a {@linkplain Relay#signal signal}. */
  default void signal(String sender, Term signal) {}

  /** Its state, in lines for a person. */
  default List<String> describe() {
    return List.of();
  }
}
