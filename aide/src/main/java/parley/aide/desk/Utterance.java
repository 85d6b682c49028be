package parley.aide.desk;

import org.jspecify.annotations.Nullable;
import parley.aide.relay.Letter;
import parley.aide.relay.Relay;
import parley.aide.types.MessageType;

/**
 * What a reasoner says to its aide. The receiver in a letter may be several, with commas between.
 */
public sealed interface Utterance {
  /** The paper's Request and Next: wait for the oldest message of a type. */
  record Fetch(MessageType wanted) implements Utterance {}

  /** Wait for an answer from each receiver, for so many milliseconds or {@link Relay#FOR_EVER}. */
  record Ask(Letter letter, long timeout) implements Utterance {}

  /** Send, and go on. */
  record Tell(Letter letter) implements Utterance {}

  /** Answer the pending question. */
  record Answer(Letter letter) implements Utterance {}

  /**
   * Something that could not be read.
   *
   * @param verb the type that it began with, if that much could be
   */
  record Garbled(@Nullable MessageType verb, String why) implements Utterance {}
}
