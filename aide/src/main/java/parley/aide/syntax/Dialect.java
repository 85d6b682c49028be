package parley.aide.syntax;

import org.jspecify.annotations.Nullable;
import parley.aide.desk.Desk;
import parley.aide.desk.Ear;
import parley.aide.desk.Utterance;
import parley.aide.relay.Letter;
import parley.aide.types.Lattice;
import parley.aide.types.MessageType;
import parley.kernel.KindException;
import parley.kernel.LimitException;

/**
 * The syntax of a reasoner that takes the lead, as the paper's does: it says a message at a time,
 * and is written to only when it has asked.
 */
public abstract class Dialect implements Syntax {
  /** For subclasses. */
  protected Dialect() {}

  /** The character that ends each message, in either direction. */
  protected abstract char terminator();

  /**
   * Reads a message.
   *
   * @throws KindException if it is malformed
   */
  protected abstract Utterance read(String message, Lattice types);

  /** The type that a malformed message begins with, if it can be told. */
  protected abstract @Nullable MessageType verb(String start, Lattice types);

  /** Writes a letter that was fetched, or else the answer to a question. */
  protected abstract String write(Letter letter, boolean fetched);

  /** Writes the content of a letter alone, for a passive program. */
  protected abstract String writeContent(Letter letter);

  /** Reads some content into a letter. */
  protected abstract Letter readContent(String content, Letter into);

  /** The most bytes in a message. */
  int longest() {
    return Letter.SIZE + Letter.MARGIN / 2;
  }

  @Override
  public final void converse(Reasoner reasoner, Desk desk) throws InterruptedException {
    Lattice types = desk.relay().terms().lattice();
    Ear ear =
        (letter, fetched, heard) ->
            reasoner
                .input()
                .write(
                    () -> write(letter, fetched) + terminator(),
                    letter.content().weight() + 200,
                    heard);
    for (var frames = new Frames(reasoner.output(), terminator(), longest()); frames.advance(); ) {
      Utterance said;
      try {
        String message = frames.text();
        if (message.isBlank()) {
          continue;
        }
        said = read(message, types);
      } catch (KindException | LimitException e) {
        said = new Utterance.Garbled(verb(frames.start(), types), String.valueOf(e.getMessage()));
      }
      reasoner.input().awaitRoom();
      desk.perform(said, ear);
    }
  }
}
