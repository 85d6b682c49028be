package parley.aide.syntax;

import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import parley.aide.desk.Utterance;
import parley.aide.notation.Fields;
import parley.aide.notation.Patterns;
import parley.aide.relay.Letter;
import parley.aide.relay.Relay;
import parley.aide.types.Lattice;
import parley.aide.types.MessageType;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.ListTerm;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;

/**
 * The grammar that most syntaxes share. A message starts with a type, which says what follows: a
 * question has receivers, a timeout and content; a tell or a command has receivers and content; an
 * answer has content.
 */
final class Verbs {
  /** The words after the type, and the content after those. */
  interface Rest {
    /** The next word, or the empty string at the end. */
    String word();

    /** A letter with all that is left as its content. */
    Letter content(String receivers, MessageType type);
  }

  private static final Pattern SECONDS = Pattern.compile("[0-9]{1,10}(\\.[0-9]{1,9})?");

  private Verbs() {}

  /**
   * The type of a verb: a type's name, which may follow {@code ask:}, {@code tell:} or {@code
   * answer:}.
   */
  static MessageType type(String verb, Lattice types) {
    int colon = verb.indexOf(':');
    if (colon < 0) {
      MessageType named = verb.equals("ask") ? MessageType.QUESTION : types.find(Name.normal(verb));
      if (named == null) {
        throw new KindException(
            "a message starts with next, ask, answer, tell or a type, not "
                + new Text(Notation.clip(verb, 60)));
      }
      return named;
    }
    MessageType way =
        switch (verb.substring(0, colon)) {
          case "ask" -> MessageType.QUESTION;
          case "tell" -> MessageType.TELL;
          case "answer" -> MessageType.ANSWER;
          default ->
              throw new KindException(
                  "only ask, tell or answer can stand before the colon in "
                      + new Text(verb).brief());
        };
    return types.sentAs(verb.substring(colon + 1), way);
  }

  static Utterance read(
      String verb, MessageType type, Rest rest, Function<String, MessageType> typeOf) {
    if (type.isA(MessageType.FETCH)) {
      String wanted = rest.word();
      return new Utterance.Fetch(wanted.isEmpty() ? MessageType.MESSAGE : typeOf.apply(wanted));
    } else if (type.isAsked()) {
      String receivers = receivers(rest, type);
      long timeout = timeout(rest.word());
      return new Utterance.Ask(rest.content(receivers, type), timeout);
    } else if (!verb.startsWith("answer:")
        && (type.isA(MessageType.TELL) || type.isA(MessageType.COMMAND))) {
      return new Utterance.Tell(rest.content(receivers(rest, type), type));
    } else if (type.isA(MessageType.ANSWER)) {
      return new Utterance.Answer(rest.content("", type));
    }
    throw new KindException(
        "a message of type " + type.code() + " is no request, question, answer, command or tell");
  }

  private static String receivers(Rest rest, MessageType type) {
    String receivers = rest.word();
    if (receivers.isEmpty()) {
      throw new KindException("a receiver must follow " + type);
    }
    return receivers;
  }

  /** Reads seconds, or -1, as milliseconds. */
  static long timeout(String seconds) {
    if (seconds.equals("-1")) {
      return Relay.FOR_EVER;
    } else if (!SECONDS.matcher(seconds).matches()) {
      throw new KindException(
          "a question's timeout is a number of seconds, or -1 for none, not "
              + new Text(seconds).brief());
    }
    return new BigDecimal(seconds).movePointRight(3).longValue();
  }

  /** The words among some terms, where a list stands for its elements with commas between. */
  static Rest rest(List<Term> terms, BiFunction<List<Term>, MessageType, Term> content) {
    var left = new ArrayDeque<>(terms);
    return new Rest() {
      @Override
      public String word() {
        return left.poll() instanceof Term it ? spell(it) : "";
      }

      @Override
      public Letter content(String receivers, MessageType type) {
        return new Letter(receivers, type, content.apply(List.copyOf(left), type));
      }
    };
  }

  static String spell(Term word) {
    return word instanceof ListTerm all
        ? all.asList().stream().map(Verbs::spell).collect(Collectors.joining(","))
        : Patterns.isString(word) ? word.asText() : word.toString();
  }

  /** Reads the fields in which a rule engine says something: a verb, and what follows it. */
  static Utterance read(List<Term> fields, Lattice types) {
    Rest rest = rest(fields, Verbs::content);
    MessageType type = null;
    try {
      String verb = rest.word();
      type = type(verb, types);
      if (type.isA(MessageType.FETCH)) {
        throw new KindException(
            "an engine is given each message when it has finished with the last");
      }
      return read(verb, type, rest, types::named);
    } catch (KindException | LimitException e) {
      return new Utterance.Garbled(type, String.valueOf(e.getMessage()));
    }
  }

  /** An engine would take a bare {@code ?x} for a variable of its own, so it writes one as text. */
  private static Term content(List<Term> fields, MessageType type) {
    boolean pattern = type.isAsked() || type.isA(MessageType.RETRACTION);
    return Fields.term(
        fields.stream()
            .map(it ->
                pattern && it instanceof Text && Patterns.spellsVariable(it.asText())
                    ? new Symbol(it.asText())
                    : it)
            .toList());
  }
}
