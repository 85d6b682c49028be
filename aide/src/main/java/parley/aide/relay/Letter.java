package parley.aide.relay;

import parley.aide.trust.Names;
import parley.aide.types.MessageType;
import parley.kernel.Compound;
import parley.kernel.ListTerm;
import parley.kernel.Notation;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Terms;
import parley.kernel.Text;
import parley.kernel.binary.Packer;

/**
 * A message between agents, as one of them sees it.
 *
 * @param peer the other agent: the receiver of a letter that is sent, and the sender of one that
 *     has come. It may name a part of that agent, as {@code Auction/Seller} does.
 * @param part which part of this agent it is from or for, or the empty string
 * @param type its type
 * @param content what it says
 * @param form how the content is to be read
 * @param conversation the conversation that it belongs to, or the empty string
 * @param id its number among the messages of a resident, or 0
 */
public record Letter(
    String peer,
    String part,
    MessageType type,
    Term content,
    Form form,
    String conversation,
    long id) {
  /** Bytes of a message, or characters and parts as {@link Term#weight} counts them. */
  public static final int SIZE = 16 << 20;

  /** What a message may have beyond its {@link #SIZE}, for its address and punctuation. */
  public static final int MARGIN = 1 << 16;

  /** What it takes to keep a letter, besides its content. */
  private static final int OVERHEAD = 160;

  private static final int BRIEF = 120;

  /** How the content of a letter is to be read. */
  public enum Form {
    /** As the term that it is. */
    TERM,
    /** It is text as a reasoner wrote it, which may spell a term. */
    VERBATIM,
    /** It is a decision with its arguments, and wants one value. */
    DECISION
  }

  /** Makes a letter between two whole agents. */
  public Letter(String peer, MessageType type, Term content, Form form) {
    this(peer, "", type, content, form, "", 0);
  }

  /** Makes a letter that holds a term. */
  public Letter(String peer, MessageType type, Term content) {
    this(peer, type, content, Form.TERM);
  }

  /** This letter, to another receiver. */
  public Letter to(String receiver) {
    return new Letter(receiver, part, type, content, form, conversation, id);
  }

  /** This letter, with another type. */
  public Letter as(MessageType other) {
    return new Letter(peer, part, other, content, form, conversation, id);
  }

  /** This letter, with other content. */
  public Letter saying(Term other, Form how) {
    return new Letter(peer, part, type, other, how, conversation, id);
  }

  /** The start of its content, on one line. */
  public String brief() {
    Term start = start(content, 0);
    return Notation.printable(form == Form.VERBATIM ? start.asText() : start.brief());
  }

  /** Enough of a term to write its first line, without the cost of writing all of a large one. */
  private static Term start(Term term, int depth) {
    if (term instanceof Text text) {
      return new Text(Notation.clip(text.asText(), BRIEF));
    } else if (term.weight() < Term.PART * BRIEF) {
      return term;
    } else if (depth > 2 || !(term instanceof ListTerm || term instanceof Compound)) {
      return new Symbol("…");
    }
    ListTerm parts =
        ListTerm.copyOf(
            Terms.parts(term).stream().limit(BRIEF / 3).map(it -> start(it, depth + 1)).toList());
    return term instanceof Compound compound ? new Compound(compound.name(), parts) : parts;
  }

  long weight() {
    return (long) OVERHEAD + content.weight() + conversation.length();
  }

  @SuppressWarnings("EnumOrdinal") // The order is the format.
  void pack(Packer out) {
    out.word(Names.part(peer)).word(part).word(conversation).number(id).number(form.ordinal());
    out.number(type.base()).number(type.lineage().size());
    type.lineage().forEach(out::word);
    out.term(content);
  }
}
