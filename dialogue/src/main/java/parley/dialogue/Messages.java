package parley.dialogue;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import parley.kernel.Compound;
import parley.kernel.KindException;
import parley.kernel.ListTerm;
import parley.kernel.Notation;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;

/**
 * The messages of a {@link Live} dialogue, as terms. One is a compound of its performative and its
 * arguments, or a symbol if it has none. Any other term travels as the one argument of {@code
 * tell}.
 */
public final class Messages {
  /** What stands in a partner's inputs when its deadline has passed. It may still speak. */
  public static final Term SILENCE = new Symbol("silence");

  /** The message by which a partner ends its stream. */
  public static final Term FINISHED = new Symbol("finished");

  static final Symbol LATER = new Symbol("later");
  static final Symbol NEED = new Symbol("need");
  static final Symbol HERE = new Symbol("here");

  private static final Symbol FAILED = new Symbol("failed");
  private static final String TELL = "tell";

  private Messages() {}

  /** A message, whose arguments are terms or plain Java data. */
  public static Term of(String performative, Object... args) {
    return from(performative, Arrays.stream(args).map(Term::of).toList(), Symbol::new);
  }

  /** The message that has these parts, with a function that makes symbols, or remembers them. */
  public static Term from(String performative, List<Term> args, Function<String, Symbol> symbols) {
    if (args.size() == 1 && performative.equals(TELL) && isBare(args.getFirst())) {
      return args.getFirst();
    }
    Symbol name = symbols.apply(performative);
    return args.isEmpty() ? name : new Compound(name, ListTerm.copyOf(args));
  }

  private static boolean isBare(Term message) {
    return !(message instanceof Compound || message instanceof Symbol);
  }

  /** What kind of message it is. */
  public static String performative(Term message) {
    return isBare(message) ? TELL : (message instanceof Compound it ? it.name() : message).asText();
  }

  /** What it carries. */
  public static List<Term> args(Term message) {
    return isBare(message)
        ? List.of(message)
        : message instanceof Compound it ? it.args().asList() : List.of();
  }

  /**
   * One of its arguments, counted from 0.
   *
   * @throws KindException if it has too few, or is a {@link #failed} or a {@link #SILENCE}
   */
  public static Term arg(Term message, int index) {
    List<Term> args = args(message);
    if (index >= args.size() || isFailure(message)) {
      throw new KindException(message, "a message with " + Notation.count(index + 1, "argument"));
    }
    return args.get(index);
  }

  /** What stands in a partner's inputs when it has broken, or could not be sent something. */
  public static Term failed(String reason) {
    return compound(FAILED, new Text(reason));
  }

  /** Whether it is such a message. */
  public static boolean isFailure(Term message) {
    return is(message, FAILED, 1);
  }

  /**
   * A message that is still to be worked out. If its receiver comes to need it, the sender gets
   * {@code need(key)}, and answers {@link #here}.
   */
  public static Term later(Object key) {
    return compound(LATER, Term.of(key));
  }

  /** The message that was put off with this key. */
  public static Term here(Object key, Object message) {
    return compound(HERE, Term.of(key), Term.of(message));
  }

  /** The key for which a message asks, or null if it is no {@code need(key)}. */
  public static @Nullable Term needed(Term message) {
    return is(message, NEED, 1) ? arg(message, 0) : null;
  }

  static boolean is(Term message, Symbol name, int count) {
    return message instanceof Compound it && it.name().equals(name) && it.args().size() == count;
  }

  static Term compound(Symbol name, Term... args) {
    return new Compound(name, ListTerm.owning(args));
  }
}
