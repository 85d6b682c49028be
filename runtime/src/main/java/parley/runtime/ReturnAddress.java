package parley.runtime;

import java.util.function.Consumer;
import parley.kernel.Message;

/** The way back to the sender of one message. What goes there is marked as a reply to it. */
sealed interface ReturnAddress extends Address {
  Message original();

  @Override
  default String name() {
    return original().sender();
  }

  record ToResident(Message original, ResidentCell resident) implements ReturnAddress {}

  /** To Java code, or to a conversation that has put a question. */
  record ToAsker(Message original, Consumer<Message> replied) implements ReturnAddress {}
}
