package parley.aide.types;

import java.util.List;

/**
 * A type of message. Its code is a bit vector that holds a bit of its own and those of its
 * ancestors.
 *
 * @param name what it is called in every syntax but the standard one
 * @param code its bit vector
 * @param lineage the declared types from its built-in ancestor down to itself; none if it is built
 *     in. Aides may give a declared type different bits, so these names are what travels.
 * @param base the code of that ancestor, with any bits that this aide knows nothing of
 */
public record MessageType(String name, long code, List<String> lineage, long base) {
  public static final MessageType MESSAGE = new MessageType("message", 1, List.of(), 1);

  /** The paper's Request: not a message, but the reasoner's wish for one. */
  public static final MessageType FETCH = MESSAGE.child("fetch", 1);

  public static final MessageType NEXT = FETCH.child("next", 2);
  public static final MessageType QUESTION = MESSAGE.child("question", 3);
  public static final MessageType ANSWER = MESSAGE.child("answer", 4);
  public static final MessageType COMMAND = MESSAGE.child("command", 5);
  public static final MessageType TELL = MESSAGE.child("tell", 6);
  public static final MessageType QUERY = QUESTION.child("query", 7);
  public static final MessageType REQUEST = QUESTION.child("request", 8);
  public static final MessageType RFP = REQUEST.child("rfp", 9);
  public static final MessageType ASSERTION = TELL.child("assertion", 10);
  public static final MessageType INSPECT = COMMAND.child("inspect", 11);
  public static final MessageType BAD_ADDRESS = COMMAND.child("bad-address", 12);
  public static final MessageType UPDATE_ADDRESS = COMMAND.child("update-address", 13);
  public static final MessageType RETRACTION = TELL.child("retraction", 14);
  public static final MessageType PERMISSION = TELL.child("permission", 15);
  public static final MessageType EXPLANATION = TELL.child("explanation", 16);
  public static final MessageType CONTRACT = TELL.child("contract", 17);
  public static final MessageType REPLY = ANSWER.child("reply", 18);
  public static final MessageType ACCEPTANCE = ANSWER.child("acceptance", 19);
  public static final MessageType REFUSAL = ANSWER.child("refusal", 20);
  public static final MessageType PROPOSAL = ANSWER.child("proposal", 21);

  /** An aide's word that a message got no answer, or never reached a reasoner. */
  public static final MessageType FAILURE = ANSWER.child("failure", 22);

  private MessageType child(String childName, int bit) {
    return new MessageType(childName, code | (1L << bit), List.of(), code | (1L << bit));
  }

  /** Whether this is the given type, or a subtype of it. */
  public boolean isA(MessageType other) {
    return (code & other.code) == other.code;
  }

  /** Whether its sender waits for an answer. */
  public boolean isAsked() {
    return isA(QUESTION);
  }

  /** This type, sent as a {@link #QUESTION}, a {@link #TELL} or an {@link #ANSWER}. */
  public MessageType as(MessageType way) {
    return isA(way) ? this : new MessageType(name, code | way.code, lineage, base | way.code);
  }

  @Override
  public String toString() {
    return name;
  }
}
