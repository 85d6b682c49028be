package parley.kernel;

import java.util.List;

/**
 * The one envelope. Messages from one sender to one receiver arrive in the order of sending.
 *
 * @param conversation the id of the conversation, or the empty string outside any
 * @param sender the name of the sender, without its {@code !}
 * @param receiver the name of the receiver, without its {@code !}
 * @param performative what kind of message it is, such as {@code propose}
 * @param args what it carries
 * @param id its number among the messages of its scene, or of the resident that sent it, from 1
 * @param inReplyTo the id of the message that it answers, or 0
 */
public record Message(
    String conversation,
    String sender,
    String receiver,
    String performative,
    List<Term> args,
    long id,
    long inReplyTo) {
  /** The performative with its arguments: {@code propose(2)}. */
  public String content() {
    return performative + "(" + Notation.commas(args) + ")";
  }

  @Override
  public String toString() {
    return "!" + sender + " -> !" + receiver + "  " + content();
  }
}
