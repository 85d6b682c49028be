package parley.aide.syntax;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import parley.aide.notation.Content;
import parley.aide.notation.Fields;
import parley.aide.relay.Letter;
import parley.aide.relay.Trouble;
import parley.kernel.Compound;
import parley.kernel.KindException;
import parley.kernel.ListTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;

/**
 * CLIPS at its prompt. The rules run after every change. A rule speaks by asserting a fact such as
 * {@code (aide tell bob price apple 3)}, so nothing that it prints can be taken for a message.
 */
final class Clips extends Engine {

  private static final Symbol SAID = new Symbol("aide");
  private static final Symbol QUESTION = new Symbol("aide-question");
  private static final Symbol MESSAGE = new Symbol("aide-message");
  private static final Symbol REPLY = new Symbol("aide-reply");

  /** Table 4 of the paper, in the words of CLIPS. */
  private static final Map<String, String> DEVELOPER =
      Map.of(
          "wm",
          "facts",
          "pm",
          "ppdefrule",
          "cs",
          "agenda",
          "excise",
          "undefrule",
          "strategy",
          "set-strategy",
          "openfile",
          "open",
          "closefile",
          "close",
          "eval",
          "eval",
          "build",
          "build");

  private @Nullable ClipsConsole console;
  private @Nullable ClipsFacts facts;

  private ClipsConsole console() {
    return Objects.requireNonNull(console);
  }

  private ClipsFacts facts() {
    return Objects.requireNonNull(facts);
  }

  @Override
  protected void greet() throws IOException {
    console = new ClipsConsole(reasoner());
    facts = new ClipsFacts(console);
    console.stream(
        "(printout t \"\")",
        line -> {
          if (!line.isBlank() && !line.strip().startsWith("CLIPS")) {
            reasoner().chatter().accept(line);
          }
        });
  }

  /** A program that has only been loaded has never asserted a fact, not even its deffacts. */
  @Override
  protected void start() throws IOException, InterruptedException {
    run(
        """
        (set-current-module MAIN) (progn$ (?f (create$ (assert (aide-start)))) \
        (if (and (<= (fact-index ?f) 1) (> (length$ (get-deffacts-list *)) 1)) then (reset) else (retract ?f)))\
        """);
  }

  /** Makes a change, and lets the rules run until they have no more to say. */
  private void run(String change) throws IOException, InterruptedException {
    try {
      console().act(change);
      do {
        console().run();
      } while (speak());
    } catch (KindException e) {
      // What the rules said before the error must not wait, and pass for an answer to the next.
      speak();
      throw e;
    } finally {
      for (Symbol relation : List.of(QUESTION, MESSAGE, REPLY)) {
        facts().retract(facts().find(Fields.fact(relation)));
      }
    }
  }

  private boolean speak() throws IOException, InterruptedException {
    List<ClipsFacts.Found> said = facts().find(Fields.fact(SAID));
    facts().retract(said);
    for (ClipsFacts.Found each : said) {
      List<Term> fields = each.fact().args().asList();
      if (fields.equals(List.of(new Symbol("exit")))) {
        desk().settle();
        console().act("(exit)");
      }
      for (Letter reply : desk().exchange(Verbs.read(fields, types()))) {
        try {
          hear(reply);
        } catch (KindException e) {
          hear(
              Trouble.REJECTED.answer(
                  reply.peer(), "CLIPS cannot take its answer: " + e.getMessage()));
        }
      }
    }
    return !said.isEmpty();
  }

  private void hear(Letter reply) throws IOException {
    Term content = Content.term(reply);
    boolean matches =
        content instanceof ListTerm list
            && list.size() > 0
            && list.asList().stream().allMatch(Compound.class::isInstance);
    for (Term one : matches ? content.asList() : List.of(content)) {
      console().act(heard(REPLY, reply, one));
    }
  }

  /** The same message can come twice, and is then two facts. */
  private static String heard(Symbol relation, Letter letter, Term content) {
    var fields =
        new ArrayList<Term>(List.of(new Symbol(letter.peer()), new Symbol(letter.type().name())));
    fields.addAll(Fields.of(content));
    return "(progn$ (?before (create$ (set-fact-duplication TRUE))) (assert (%s %s)) (set-fact-duplication ?before))"
        .formatted(relation, ClipsConsole.fields(fields));
  }

  /** No other agent may speak through this one, or for a third. */
  private static Compound ordinary(Term term) {
    Compound fact = Fields.fact(term);
    if (List.of(SAID, QUESTION, MESSAGE, REPLY).contains(fact.name())
        || fact.name().asText().contains("::")) {
      throw new KindException("facts named " + fact.name() + " are not for other agents");
    }
    return fact;
  }

  @Override
  protected void add(Term fact, Letter told) throws IOException, InterruptedException {
    Compound plain = ordinary(fact);
    if (!facts().knows(MESSAGE)) {
      run(facts().assertion(plain));
    } else if (facts().knows(plain.name()) || plain.args().depth() == 1) {
      run(facts().assertion(plain) + heard(MESSAGE, told, fact));
    } else {
      // It nests, so it can be no fact; but the rules can have it laid flat.
      run(heard(MESSAGE, told, fact));
    }
  }

  @Override
  protected int remove(Term pattern) throws IOException, InterruptedException {
    List<ClipsFacts.Found> found = facts().find(ordinary(pattern));
    facts().retract(found);
    run("");
    return found.size();
  }

  @Override
  protected List<Term> find(Term pattern, Letter asked, boolean first) throws IOException {
    return facts().find(ordinary(pattern)).stream().<Term>map(ClipsFacts.Found::fact).toList();
  }

  @Override
  protected boolean offer(Letter letter) throws IOException, InterruptedException {
    Symbol relation = letter.type().isAsked() ? QUESTION : MESSAGE;
    if (!facts().knows(relation)) {
      return false;
    }
    run(heard(relation, letter, Content.fact(letter, false)));
    return true;
  }

  @Override
  protected Term command(Compound command, Letter letter) throws IOException, InterruptedException {
    String name = command.name().asText();
    String shown = "";
    if (DEVELOPER.get(name) instanceof String function) {
      if (!isDeveloper(letter)) {
        throw needsGrant("the command " + name, letter);
      }
      shown =
          console().show("(" + function + " " + ClipsConsole.fields(command.args().asList()) + ")");
      facts().forgetTemplates();
      if (ClipsConsole.isError(shown)) {
        throw new KindException("CLIPS says: " + shown.strip());
      }
    } else if (name.equals("run")) {
      run("");
    } else {
      throw new KindException(
          "CLIPS takes the commands run and remove, and with a grant "
              + new TreeSet<>(DEVELOPER.keySet()));
    }
    return new Text(shown.strip());
  }
}
