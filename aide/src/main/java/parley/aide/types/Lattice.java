package parley.aide.types;

import static parley.aide.types.MessageType.ACCEPTANCE;
import static parley.aide.types.MessageType.ANSWER;
import static parley.aide.types.MessageType.ASSERTION;
import static parley.aide.types.MessageType.BAD_ADDRESS;
import static parley.aide.types.MessageType.COMMAND;
import static parley.aide.types.MessageType.CONTRACT;
import static parley.aide.types.MessageType.EXPLANATION;
import static parley.aide.types.MessageType.FAILURE;
import static parley.aide.types.MessageType.FETCH;
import static parley.aide.types.MessageType.INSPECT;
import static parley.aide.types.MessageType.MESSAGE;
import static parley.aide.types.MessageType.NEXT;
import static parley.aide.types.MessageType.PERMISSION;
import static parley.aide.types.MessageType.PROPOSAL;
import static parley.aide.types.MessageType.QUERY;
import static parley.aide.types.MessageType.QUESTION;
import static parley.aide.types.MessageType.REFUSAL;
import static parley.aide.types.MessageType.REPLY;
import static parley.aide.types.MessageType.REQUEST;
import static parley.aide.types.MessageType.RETRACTION;
import static parley.aide.types.MessageType.RFP;
import static parley.aide.types.MessageType.TELL;
import static parley.aide.types.MessageType.UPDATE_ADDRESS;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.KindException;
import parley.kernel.Name;
import parley.kernel.Spelling;
import parley.kernel.Text;

/** The types that one agent knows, with the responses that each expects. It is immutable. */
public final class Lattice {
  private record Entry(MessageType type, List<MessageType> responses) {}

  /** The paper's types, with the responses of its table 1. */
  public static final Lattice BUILT_IN =
      new Lattice(List.of())
          .with(List.of(), MESSAGE, FETCH, NEXT)
          .with(List.of(ACCEPTANCE), COMMAND, INSPECT, BAD_ADDRESS, UPDATE_ADDRESS)
          .with(List.of(), QUESTION, ANSWER, TELL)
          .with(List.of(REPLY), QUERY)
          .with(List.of(ACCEPTANCE, REFUSAL), REQUEST)
          .with(List.of(PROPOSAL), RFP)
          .with(List.of(ACCEPTANCE), ASSERTION, RETRACTION, PERMISSION, EXPLANATION, CONTRACT)
          .with(List.of(ACCEPTANCE), REPLY, REFUSAL)
          .with(List.of(CONTRACT, REFUSAL), PROPOSAL)
          .with(List.of(), ACCEPTANCE, FAILURE);

  private static final Pattern DECLARATION =
      Pattern.compile("\\s*(\\p{L}[\\p{L}\\p{N}_-]{0,63})\\s*=([^:]+)(?::(.+))?");

  /** Of two that fit a code equally well, the earlier names it. */
  private final List<Entry> entries;

  private Lattice(List<Entry> entries) {
    this.entries = entries;
  }

  private Lattice with(List<MessageType> responses, MessageType... types) {
    return new Lattice(
        Stream.concat(entries.stream(), Stream.of(types).map(it -> new Entry(it, responses)))
            .toList());
  }

  /**
   * This lattice with one more type, which takes the next free bit. The declaration is {@code
   * NAME=PARENT}, or {@code NAME=PARENT:RESPONSE,...} to expect other responses than the parent.
   *
   * @throws KindException if it is malformed, or every bit is taken
   */
  public Lattice declare(String declaration) {
    Matcher parts = DECLARATION.matcher(Name.normal(declaration));
    if (!parts.matches()) {
      throw new KindException(
          "a type is declared as NAME=PARENT or NAME=PARENT:RESPONSE,..., not "
              + new Text(declaration).brief());
    } else if (find(parts.group(1)) != null) {
      throw new KindException("there is already a type named " + parts.group(1));
    } else if (entries.size() == Long.SIZE - 1) {
      throw new KindException(
          "no more than " + (entries.size() - BUILT_IN.entries.size()) + " types can be declared");
    }
    MessageType parent = named(parts.group(2).strip());
    var type =
        new MessageType(
            parts.group(1),
            parent.code() | (1L << entries.size()),
            Stream.concat(parent.lineage().stream(), Stream.of(parts.group(1))).toList(),
            parent.base());
    return with(
        parts.group(3) == null
            ? responses(parent)
            : Stream.of(parts.group(3).split(",", -1)).map(it -> named(it.strip())).toList(),
        type);
  }

  /** The type of a name, if there is one. */
  public @Nullable MessageType find(String name) {
    for (Entry entry : entries) {
      if (entry.type.name().equals(name)) {
        return entry.type;
      }
    }
    return null;
  }

  /**
   * The type of a name.
   *
   * @throws KindException if there is none
   */
  public MessageType named(String name) {
    if (find(name) instanceof MessageType type) {
      return type;
    }
    String hint = Spelling.suggestOrList(name, entries.stream().map(it -> it.type.name()).toList());
    throw new KindException(
        "there is no type named " + new Text(name).brief() + (hint == null ? "" : "; " + hint));
  }

  /**
   * The type of a name, sent as a {@link MessageType#QUESTION question}, a tell or an answer.
   *
   * @throws KindException if there is none, or it cannot be sent so
   */
  public MessageType sentAs(String name, MessageType way) {
    MessageType type = named(Name.normal(name));
    if (type.isA(FETCH) || type.equals(FAILURE) || (type.isAsked() && !way.isAsked())) {
      throw new KindException(
          "a message of type "
              + type
              + " cannot be sent as "
              + (way.equals(ANSWER) ? "an " : "a ")
              + way);
    }
    return (type.isA(COMMAND) && way.equals(TELL)) ? type : type.as(way);
  }

  /** The type of a code. It keeps every bit, and is called as its nearest known ancestor is. */
  public MessageType classify(long code) {
    MessageType known = nearest(code).type;
    long declaredBits = known.code() & ~known.base();
    return known.code() == code
        ? known
        : new MessageType(known.name(), code, known.lineage(), code & ~declaredBits);
  }

  /** The type of a message from another aide, which may have declared other types than this one. */
  public MessageType arriving(long base, List<String> lineage) {
    for (String name : lineage.reversed()) {
      if (find(name) instanceof MessageType own && (base & own.base()) == own.base()) {
        return classify(base | own.code());
      }
    }
    return classify(base);
  }

  private Entry nearest(long code) {
    Entry nearest = entries.getFirst();
    for (Entry entry : entries) {
      long bits = entry.type.code();
      if ((code & bits) == bits && Long.bitCount(bits) > Long.bitCount(nearest.type.code())) {
        nearest = entry;
      }
    }
    return nearest;
  }

  /** The responses that a type expects, the usual one first. */
  public List<MessageType> responses(MessageType type) {
    return nearest(type.code()).responses;
  }

  /** The type with which to say yes to a question. */
  public MessageType assent(MessageType question) {
    return responses(question).stream().findFirst().orElse(ANSWER).as(ANSWER);
  }

  /** Whether a type may answer a question. A plain answer, a refusal and a failure always may. */
  public boolean allows(MessageType question, MessageType answer) {
    List<MessageType> expected = responses(question);
    return expected.isEmpty()
        || answer.name().equals(ANSWER.name())
        || answer.isA(REFUSAL)
        || answer.isA(FAILURE)
        || expected.stream().anyMatch(answer::isA);
  }
}
