package parley.aide.syntax;

import parley.aide.desk.Desk;
import parley.aide.relay.Letter;
import parley.aide.types.MessageType;
import parley.kernel.KindException;
import parley.kernel.LimitException;

/**
 * A program that knows nothing of aides: it reads the content of each message, and writes one
 * reply.
 */
record Filter(Dialect dialect) implements Syntax {
  @Override
  public void converse(Reasoner reasoner, Desk desk) throws InterruptedException {
    var replies = new Frames(reasoner.output(), dialect.terminator(), dialect.longest());
    while (desk.take() instanceof Letter letter) {
      if (letter.type().isA(MessageType.FAILURE)) {
        desk.reject("it sends nothing that could fail");
        continue;
      }
      reasoner.input().write(dialect.writeContent(letter) + dialect.terminator());
      if (!replies.advance()) {
        return;
      }
      try {
        Letter reply = letter.as(desk.relay().terms().lattice().assent(letter.type()));
        desk.answer(letter.type().isAsked() ? dialect.readContent(replies.text(), reply) : reply);
      } catch (KindException | LimitException e) {
        desk.reject("its reasoner's reply cannot be read: " + e.getMessage());
      }
    }
  }
}
