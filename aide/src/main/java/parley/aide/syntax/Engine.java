package parley.aide.syntax;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import parley.aide.desk.Desk;
import parley.aide.notation.Content;
import parley.aide.notation.Fields;
import parley.aide.notation.Patterns;
import parley.aide.relay.Letter;
import parley.aide.trust.Names;
import parley.aide.types.Lattice;
import parley.aide.types.MessageType;
import parley.kernel.Compound;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.ListTerm;
import parley.kernel.Notation;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Terms;
import parley.kernel.Text;

/**
 * The syntax of a rule engine, which its aide drives as a user at its prompt would. An engine that
 * waits there has said Next. While it works on a message, its own rules may tell and ask.
 *
 * <p>Each method throws {@link KindException} to reject the message, and {@link IOException} if the
 * engine has ended.
 */
public abstract class Engine implements Syntax {
  private static final Duration SLOW = Duration.ofSeconds(5);
  private static final Symbol OK = new Symbol("ok");

  private @Nullable Reasoner reasoner;
  private @Nullable Desk desk;

  /** For subclasses. */
  protected Engine() {}

  /** Waits until the engine has loaded its program, and answers at its prompt. */
  protected abstract void greet() throws IOException, InterruptedException;

  /** Lets the program do what it does before any message. */
  protected void start() throws IOException, InterruptedException {}

  /** Adds a fact. */
  protected abstract void add(Term fact, Letter told) throws IOException, InterruptedException;

  /** Removes the facts that fit a pattern, and counts them. */
  protected abstract int remove(Term pattern) throws IOException, InterruptedException;

  /** The facts that fit a pattern. With {@code first}, one is enough. */
  protected abstract List<Term> find(Term pattern, Letter asked, boolean first)
      throws IOException, InterruptedException;

  /**
   * Offers a message to the program's own rules, which may answer it through the desk.
   *
   * @return false if it has none for such messages
   */
  protected abstract boolean offer(Letter letter) throws IOException, InterruptedException;

  /** Carries out a command, such as {@code run}, and gives what it shows. */
  protected abstract Term command(Compound command, Letter letter)
      throws IOException, InterruptedException;

  /** The reasoner. */
  protected final Reasoner reasoner() {
    return Objects.requireNonNull(reasoner);
  }

  /** The desk. */
  protected final Desk desk() {
    return Objects.requireNonNull(desk);
  }

  /** The types that the aide knows. */
  protected final Lattice types() {
    return desk().relay().terms().lattice();
  }

  /** Whether the owner has granted the sender of a letter the rights of a developer. */
  protected final boolean isDeveloper(Letter letter) {
    return reasoner().developers().contains(Names.agent(letter.peer()));
  }

  /** The refusal of something that only a developer may do. */
  protected final KindException needsGrant(String what, Letter letter) {
    return new KindException(
        what + " needs a grant from its owner: --grant " + Names.agent(letter.peer()));
  }

  @Override
  public final boolean takesCommands() {
    return true;
  }

  @Override
  public final void converse(Reasoner given, Desk own) throws IOException, InterruptedException {
    reasoner = given;
    desk = own;
    var greeted = new AtomicBoolean();
    own.relay()
        .later(
            SLOW,
            () -> {
              if (!greeted.get()) {
                own.relay()
                    .log(
                        "its engine has not answered at its prompt in "
                            + SLOW.toSeconds()
                            + "s; is it the one that --syntax names?");
              }
            });
    try {
      greet();
      greeted.set(true);
      start();
    } catch (KindException | LimitException e) {
      own.relay().log("as its engine started: " + e.getMessage());
    }
    while (own.take() instanceof Letter letter) {
      try {
        Letter answer = handle(letter);
        if (own.isPending()) {
          own.answer(answer);
        }
      } catch (KindException | LimitException e) {
        String why = Notation.clip(String.valueOf(e.getMessage()), 500);
        own.relay()
            .log(
                "rejects "
                    + letter.brief()
                    + " from "
                    + letter.peer()
                    + ": "
                    + Notation.printable(why));
        own.reject(why);
      }
    }
  }

  private Letter handle(Letter letter) throws IOException, InterruptedException {
    MessageType type = letter.type();
    if (type.isA(MessageType.COMMAND)) {
      Compound command = Fields.fact(Content.fact(letter, false));
      boolean removes = command.name().asText().equals("remove") && command.args().size() == 1;
      return assent(
          letter, removes ? Int.of(remove(command.args().get(0))) : command(command, letter));
    } else if (type.isA(MessageType.RETRACTION)) {
      return assent(letter, Int.of(remove(Content.fact(letter, true))));
    } else if (type.isA(MessageType.ASSERTION) || type.name().equals(MessageType.TELL.name())) {
      add(Content.fact(letter, false), letter);
      return assent(letter, OK);
    }
    boolean offered = offer(letter);
    if (!desk().isPending()) {
      return letter;
    } else if (!type.isAsked() || type.isA(MessageType.TELL) || type.isA(MessageType.ANSWER)) {
      if (!offered && !type.isA(MessageType.FAILURE)) {
        throw new KindException("its program has no rule for a message of type " + type);
      }
      return assent(letter, OK);
    } else if (type.isA(MessageType.REQUEST)) {
      return refusal("no rule answers it");
    } else if (letter.form() == Letter.Form.DECISION) {
      return decide(letter);
    }
    return assent(letter, ListTerm.copyOf(find(Content.fact(letter, true), letter, false)));
  }

  /** The decision {@code quote(paint)} is the query {@code quote(paint, ?value)}. */
  private Letter decide(Letter letter) throws IOException, InterruptedException {
    Compound decision = Fields.fact(letter.content());
    // An argument is data, even if it is spelt as a variable is.
    var args =
        (ListTerm)
            Terms.map(decision.args(), it -> Patterns.isVariable(it) ? new Text(it.asText()) : it);
    List<Term> found = find(new Compound(decision.name(), args.append(Patterns.ANY)), letter, true);
    return found.isEmpty()
        ? refusal("no fact or rule gives a value")
        : assent(letter, Fields.fact(found.getFirst()).args().asList().getLast());
  }

  private Letter assent(Letter letter, Term content) {
    return new Letter("", types().assent(letter.type()), content);
  }

  private static Letter refusal(String why) {
    return new Letter("", MessageType.REFUSAL, new Text(why));
  }
}
