package parley.strobe;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.scheme.heap.Trie;
import parley.scheme.heap.Wrong;
import parley.scheme.machine.Task;

/** One transaction: a message, or some of the agent's own code. */
final class Job {
  final Environment environment;

  /** Whose message it is, and that message; or null for the agent's own code. */
  final @Nullable Partner partner;

  final Partner.@Nullable Waiting message;

  @Nullable Task task;

  /** Who has sent the message or asks for the decision, or false. */
  Object sender = false;

  /**
   * What it will do outside once it commits, in order: each a name, and the strings or values that
   * go with it.
   */
  final List<Object[]> effects = new ArrayList<>(2);

  /** The bytes of those. */
  long effectBytes;

  /** The names that its environment had when it began. */
  @Nullable Trie names;

  Job(Environment environment, @Nullable Partner partner, Partner.@Nullable Waiting message) {
    this.environment = environment;
    this.partner = partner;
    this.message = message;
    this.sender = partner == null ? sender : partner.name;
  }

  Letter letter() {
    if (message == null) {
      throw new Wrong("there is no message to reply to");
    }
    return message.letter();
  }
}
