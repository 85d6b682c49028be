package parley.aide.syntax;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import parley.aide.desk.Utterance;
import parley.aide.notation.Content;
import parley.aide.notation.Fields;
import parley.aide.notation.Patterns;
import parley.aide.notation.TermText;
import parley.aide.relay.Letter;
import parley.aide.trust.Secret;
import parley.kernel.Compound;
import parley.kernel.Decimal;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.ListTerm;
import parley.kernel.Name;
import parley.kernel.RecordTerm;
import parley.kernel.Term;
import parley.kernel.Text;

/**
 * SWI-Prolog at its top level. The first goal loads {@code aide.pl}, which then takes a term for
 * each job, and reports on lines that start with a mark that no message can know.
 */
final class Prolog extends Engine {
  private final String mark = Secret.random().reveal().substring(0, 16);
  private @Nullable Frames lines;

  @Override
  protected void greet() throws IOException, InterruptedException {
    lines = new Frames(reasoner().output(), '\n', 4 * Letter.SIZE);
    try (InputStream source = Objects.requireNonNull(Prolog.class.getResourceAsStream("aide.pl"))) {
      String text = quote(new String(source.readAllBytes(), StandardCharsets.UTF_8), '"');
      // The top level would refuse a goal that is written out, and is not yet defined.
      reasoner()
          .input()
          .write(
              "open_string(%s, S), load_files(aide, [stream(S)]), Serve = aide:serve('%s'), call(Serve).\n"
                  .formatted(text, mark));
    }
    job("ready");
  }

  @Override
  protected void start() throws IOException, InterruptedException {
    job("main");
  }

  @Override
  protected void add(Term fact, Letter told) throws IOException, InterruptedException {
    job("add", data(Fields.fact(fact)), quote(told.peer(), '\''), quote(told.type().name(), '\''));
  }

  @Override
  protected int remove(Term pattern) throws IOException, InterruptedException {
    return (int) job("remove", write(Fields.fact(pattern), new HashMap<>())).asLong();
  }

  @Override
  protected List<Term> find(Term pattern, Letter asked, boolean first)
      throws IOException, InterruptedException {
    String grant =
        isDeveloper(asked)
            ? "granted"
            : quote(String.valueOf(needsGrant("", asked).getMessage()), '"');
    return job("find", write(pattern, new HashMap<>()), grant, String.valueOf(first)).asList();
  }

  @Override
  protected boolean offer(Letter letter) throws IOException, InterruptedException {
    return job(letter.type().isAsked() ? "question" : "message", heard(letter)).asBoolean();
  }

  @Override
  protected Term command(Compound command, Letter letter) throws IOException, InterruptedException {
    if (!isDeveloper(letter)) {
      throw needsGrant("a command to Prolog", letter);
    }
    return ListTerm.copyOf(find(Content.fact(letter, true), letter, true));
  }

  private Term job(String name, String... args) throws IOException, InterruptedException {
    reasoner().input().write("job(" + name + ", [" + String.join(", ", args) + "]).\n");
    while (true) {
      Frames line = report();
      if (line.start().startsWith(mark + "'say'")) {
        reasoner().input().write(say(line) + ".\n");
      } else if (line.start().startsWith(mark + "'done'")) {
        return read(line).args().get(0);
      } else {
        throw new KindException(read(line).args().get(0).asText());
      }
    }
  }

  private Frames report() throws IOException {
    Frames frames = Objects.requireNonNull(lines);
    while (frames.advance()) {
      if (frames.start().startsWith(mark)) {
        return frames;
      } else if (!frames.start().isBlank()) {
        reasoner().chatter().accept(frames.lenient());
      }
    }
    throw new EOFException();
  }

  private Compound read(Frames line) {
    return Fields.fact(TermText.read(line.text().substring(mark.length()), false));
  }

  /** The program has called one of the aide's predicates. Whatever happens, it must get a reply. */
  private String say(Frames line) throws InterruptedException {
    try {
      ListTerm call = read(line).args();
      String verb = call.get(0).asText();
      Verbs.Rest rest = Verbs.rest(call.get(1).asList(), (_, _) -> call.get(2));
      Utterance said = Verbs.read(verb, Verbs.type(verb, types()), rest, types()::named);
      return desk().exchange(said).stream().map(Prolog::heard).toList().toString();
    } catch (KindException | LimitException e) {
      return "refused(" + quote(String.valueOf(e.getMessage()), '"') + ")";
    }
  }

  private static String heard(Letter letter) {
    return "heard(%s, %s, %s)"
        .formatted(
            quote(letter.peer(), '\''),
            quote(letter.type().name(), '\''),
            data(Content.term(letter)));
  }

  private static String data(Term term) {
    return write(term, null);
  }

  /** Writes a term with every atom quoted. Only with a table for them does it have variables. */
  private static String write(Term term, @Nullable Map<Term, String> variables) {
    if (variables != null && Patterns.isVariable(term)) {
      return term.equals(Patterns.ANY)
          ? "_"
          : variables.computeIfAbsent(term, _ -> "V" + variables.size());
    }
    return switch (term) {
      case Text it -> quote(it.asText(), '"');
      case Name it -> quote(it.asText(), '\'');
      case Compound it when it.args().size() == 0 -> data(it.name());
      case Compound it -> data(it.name()) + join(it.args(), variables, "(", ")");
      case ListTerm it -> join(it, variables, "[", "]");
      case RecordTerm it ->
          it.asMap().entrySet().stream()
              .map(field -> quote(field.getKey(), '\'') + ": " + write(field.getValue(), variables))
              .collect(Collectors.joining(", ", "_{", "}"));
      case Decimal it
          when it.asDecimal().scale() > 0 && !Double.isFinite(it.asDecimal().doubleValue()) ->
          throw new KindException(term, "a number that Prolog can hold");
      default -> TermText.write(term);
    };
  }

  private static String join(
      ListTerm list, @Nullable Map<Term, String> variables, String open, String close) {
    return list.asList().stream()
        .map(it -> write(it, variables))
        .collect(Collectors.joining(", ", open, close));
  }

  /** All but printable ASCII is escaped, so the encoding of Prolog's input does not matter. */
  private static String quote(String text, char quote) {
    var out = new StringBuilder().append(quote);
    text.codePoints()
        .forEach(c -> {
          if (c >= ' ' && c <= '~' && c != quote && c != '\\') {
            out.append((char) c);
          } else {
            out.append("\\x").append(Integer.toHexString(c)).append('\\');
          }
        });
    return out.append(quote).toString();
  }
}
