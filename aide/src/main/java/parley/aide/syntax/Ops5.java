package parley.aide.syntax;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import parley.aide.desk.Utterance;
import parley.aide.notation.Content;
import parley.aide.notation.Fields;
import parley.aide.notation.Lisp;
import parley.aide.notation.Patterns;
import parley.aide.notation.TermText;
import parley.aide.relay.Letter;
import parley.kernel.Bool;
import parley.kernel.Compound;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.ListTerm;
import parley.kernel.Name;
import parley.kernel.Numeral;
import parley.kernel.RecordTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;

/**
 * OPS5 at its prompt, by tables 2 to 4 of the paper. A production speaks by writing a line such as
 * {@code aide tell bob price apple 3}, and takes the answer to a question with {@code (accept)}.
 */
final class Ops5 extends Engine {
  private static final Set<String> DEVELOPER =
      Set.of("openfile", "closefile", "default", "strategy", "back", "excise", "wm", "pm", "cs");
  private static final Pattern PROMPT = Pattern.compile("(?i)\\s*(ops5)?>");

  /** The start of an element, or of a message. In other lines a bar is only a character. */
  private static final Pattern DATA = Pattern.compile("(?i)\\s*([0-9]+:|aide )");

  private static final Pattern BARE = Pattern.compile("[a-z][a-z0-9_-]*");

  private record Element(long timeTag, Compound fact) {}

  private @Nullable Reader output;

  @Override
  protected void greet() throws IOException, InterruptedException {
    output = new BufferedReader(new InputStreamReader(reasoner().output(), StandardCharsets.UTF_8));
    listen();
  }

  /** The next line, or null at the prompt. Neither can start between the bars of a symbol. */
  private @Nullable String line() throws IOException {
    var line = new StringBuilder();
    boolean barred = false;
    boolean escaped = false;
    for (int c; (c = Objects.requireNonNull(output).read()) >= 0; ) {
      if (c == '\n' && !barred) {
        return line.toString().strip();
      } else if (line.length() > Letter.SIZE) {
        throw new IOException("its engine wrote a line of over " + (Letter.SIZE >> 20) + " MB");
      }
      line.append((char) c);
      barred ^= c == '|' && !escaped && DATA.matcher(line).lookingAt();
      escaped = c == '\\' && !escaped;
      if (c == '>' && line.length() < 20 && PROMPT.matcher(line).matches()) {
        return null;
      }
    }
    throw new EOFException();
  }

  /** Reads on to the prompt, while productions may fire. */
  private void listen() throws IOException, InterruptedException {
    while (line() instanceof String line) {
      if (!line.toLowerCase(Locale.ROOT).startsWith("aide ")) {
        if (!line.isEmpty()) {
          reasoner().chatter().accept(line);
        }
        continue;
      }
      Utterance said;
      try {
        said = Verbs.read(Lisp.read(line.substring("aide ".length()), true), types());
      } catch (KindException | LimitException e) {
        said = new Utterance.Garbled(null, String.valueOf(e.getMessage()));
      }
      for (Letter reply : desk().exchange(said)) {
        var fields = new ArrayList<>(Fields.of(Content.term(reply)));
        fields.addFirst(new Symbol(reply.type().name()));
        reasoner().input().write("(" + atoms(fields) + ")\n");
      }
    }
  }

  /** Types a command that fires nothing, and gives what it prints. */
  private String type(String command) throws IOException {
    reasoner().input().write("(" + command.strip() + ")\n");
    var printed = new StringBuilder();
    while (line() instanceof String line) {
      printed.append(printed.length() > Limits.VALUE_WEIGHT ? "" : line + "\n");
    }
    return printed.toString().strip();
  }

  private static String atom(Term value) {
    return switch (value) {
      case Numeral _, Bool _ -> TermText.write(value);
      case Text _, Name _ ->
          BARE.matcher(value.asText()).matches()
              ? value.asText()
              : "|" + value.asText().replace("\\", "\\\\").replace("|", "\\|") + "|";
      default -> throw new KindException(value, "a value that a field in OPS5 can hold");
    };
  }

  private static String atoms(List<Term> values) {
    return values.stream().map(Ops5::atom).collect(Collectors.joining(" "));
  }

  /**
   * Bars make any spelling one atom, but only {@code //} stops it from being a variable or an
   * operator.
   */
  private static String constant(Term value) {
    String atom = atom(value);
    return atom.startsWith("|") ? "// " + atom : atom;
  }

  private static String name(Term name) {
    if (!Patterns.isString(name) || !BARE.matcher(name.asText()).matches()) {
      throw new KindException(name, "a name that OPS5 can take");
    }
    return name.asText();
  }

  @Override
  protected void add(Term told, Letter letter) throws IOException {
    Compound fact = Fields.fact(told);
    var command = new StringJoiner(" ");
    if (fact.name().asText().equals("subclass")) {
      command.add("literalize");
      fact.args().asList().forEach(it -> command.add(name(it)));
    } else if (Fields.named(fact) instanceof RecordTerm record) {
      command.add("make " + name(fact.name()));
      record
          .asMap()
          .forEach((attribute, value) ->
              command.add("^" + name(new Text(attribute)) + " " + constant(value)));
    } else {
      command.add("make " + name(fact.name()));
      fact.args().asList().forEach(it -> command.add(constant(it)));
    }
    type(command.toString()).lines().forEach(reasoner().chatter());
  }

  /** {@code ppwm} prints each element after its time tag, as {@code 3: (price ^item apple)}. */
  private List<Element> elements(Term wanted) throws IOException {
    Compound pattern = Fields.fact(wanted);
    List<Term> printed = Lisp.read(type("ppwm " + name(pattern.name())), true);
    var found = new ArrayList<Element>();
    for (int i = 1; i < printed.size(); i++) {
      String tag = printed.get(i - 1).toString();
      if (tag.matches("[0-9]{1,18}:")
          && printed.get(i) instanceof ListTerm element
          && element.size() > 0) {
        Compound fact = fact(pattern, element.rest().asList());
        if (pattern.args().size() == 0 || Patterns.match(pattern, fact)) {
          found.add(new Element(Long.parseLong(tag.replace(":", "")), fact));
        }
      }
    }
    return found;
  }

  /** An element in the form of the pattern that asks for it. */
  private static Compound fact(Compound pattern, List<Term> fields) {
    RecordTerm named = RecordTerm.EMPTY;
    ListTerm inOrder = ListTerm.EMPTY;
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i) instanceof Symbol it
          && it.asText().startsWith("^")
          && i + 1 < fields.size()) {
        named = named.with(it.asText().substring(1), fields.get(++i));
      }
      inOrder = inOrder.append(fields.get(i));
    }
    return named.size() > 0 && (pattern.args().size() == 0 || Fields.named(pattern) != null)
        ? Fields.named(pattern.name(), named)
        : new Compound(pattern.name(), inOrder);
  }

  @Override
  protected int remove(Term pattern) throws IOException {
    List<Element> found = elements(pattern);
    if (!found.isEmpty()) {
      type("remove " + atoms(found.stream().<Term>map(it -> Int.of(it.timeTag)).toList()));
    }
    return found.size();
  }

  @Override
  protected List<Term> find(Term pattern, Letter asked, boolean first) throws IOException {
    return elements(pattern).stream().<Term>map(Element::fact).toList();
  }

  @Override
  protected boolean offer(Letter letter) {
    return false;
  }

  @Override
  protected Term command(Compound command, Letter letter) throws IOException, InterruptedException {
    String name = command.name().asText();
    String whole = name + " " + atoms(command.args().asList());
    if (name.equals("run")) {
      reasoner().input().write("(" + whole.strip() + ")\n");
      listen();
      return new Text("");
    } else if (!DEVELOPER.contains(name)) {
      throw new KindException(
          "OPS5 takes the commands run and remove, and with a grant " + new TreeSet<>(DEVELOPER));
    } else if (!isDeveloper(letter)) {
      throw needsGrant("the command " + name, letter);
    }
    return new Text(type(whole));
  }
}
