package parley.strobe;

import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.ListTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.scheme.Exchange;
import parley.scheme.heap.Walker;
import parley.scheme.text.Printer;

/**
 * A message, as the agent takes and sends it.
 *
 * @param partner who sends it, or is to get it
 * @param content one datum, as Scheme writes it
 * @param protocol the name of its protocol, or the empty string
 */
public record Letter(String partner, String performative, String content, String protocol) {
  /** The characters of a letter's content. */
  public static final int LENGTH = 8 << 20;

  /** The characters of each of its other fields. */
  public static final int NAME = 1_000;

  /** One with no protocol. */
  public Letter(String partner, String performative, String content) {
    this(partner, performative, content, "");
  }

  /**
   * The letter that a message of terms is. Its first argument is the content: text is Scheme as it
   * is written, and any other term is data. A second that is a name is the protocol.
   */
  public static Letter of(String sender, String performative, List<Term> args) {
    boolean hasProtocol =
        args.size() == 2 && (args.get(1) instanceof Symbol || args.get(1) instanceof Text);
    Term content = args.size() == 1 || hasProtocol ? args.getFirst() : ListTerm.copyOf(args);
    return new Letter(
        sender,
        performative,
        content instanceof Text ? content.asText() : Exchange.written(content),
        hasProtocol ? args.get(1).asText() : "");
  }

  /** The other way round. A list is data only in a reply, as elsewhere it is mostly code. */
  public List<Term> args(boolean isReply) {
    Term first =
        Exchange.data(content) instanceof Term data
                && !(data instanceof Text)
                && (isReply || !(data instanceof ListTerm))
            ? data
            : new Text(content);
    return protocol.isEmpty() ? List.of(first) : List.of(first, new Symbol(protocol));
  }

  /** The performative that replies to one, or null if that is itself a reply. */
  static @Nullable String replyTo(String performative) {
    return switch (performative) {
      case "assertion" -> "ack";
      case "order" -> "executed";
      case "ack", "answer", "executed" -> null;
      default -> "answer";
    };
  }

  /** The content that says what went wrong. */
  static String error(String cause) {
    return "(error " + Printer.string(cause) + ")";
  }

  boolean isTooLarge() {
    return content.length() > LENGTH
        || Math.max(partner.length(), Math.max(performative.length(), protocol.length())) > NAME;
  }

  /** About the bytes that it takes. */
  long weight() {
    return 120 + 2L * (content.length() + performative.length() + protocol.length());
  }

  /** Puts one through a walker; one that reads gives a new one. */
  static Letter walk(Walker walker, @Nullable Letter letter) {
    Letter it = letter == null ? new Letter("", "", "") : letter;
    return new Letter(
        walker.part(it.partner),
        walker.part(it.performative),
        walker.part(it.content),
        walker.part(it.protocol));
  }

  /**
   * On one line, as {@code (partner performative content)}, with its protocol last if it has one.
   */
  @Override
  public String toString() {
    return "("
        + Printer.symbol(partner)
        + " "
        + Printer.symbol(performative)
        + " "
        + content
        + (protocol.isEmpty() ? "" : " " + Printer.symbol(protocol))
        + ")";
  }
}
