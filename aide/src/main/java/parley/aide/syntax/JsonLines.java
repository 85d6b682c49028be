package parley.aide.syntax;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import parley.aide.desk.Utterance;
import parley.aide.notation.Content;
import parley.aide.notation.Patterns;
import parley.aide.relay.Letter;
import parley.aide.types.Lattice;
import parley.aide.types.MessageType;
import parley.kernel.Compound;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.ListTerm;
import parley.kernel.RecordTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Terms;
import parley.kernel.Text;
import parley.runtime.Json;

/**
 * A JSON object on each line, whose one verb is {@code next}, {@code ask}, {@code tell} or {@code
 * answer}.
 */
final class JsonLines extends Dialect {
  private static final List<String> VERBS = List.of("next", "ask", "tell", "answer");
  private static final List<String> OTHER_FIELDS = List.of("type", "timeout", "content");
  private static final Pattern VERB = Pattern.compile("\"(next|ask|tell|answer)\"\\s*:");
  private static final Pattern WORD = Pattern.compile("[a-z][A-Za-z0-9_]{0,63}");

  @Override
  protected char terminator() {
    return '\n';
  }

  /** A character can take six bytes as an escape. */
  @Override
  int longest() {
    return 6 * super.longest();
  }

  private static Term json(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return Json.read(bytes, 0, bytes.length);
  }

  @Override
  protected Utterance read(String message, Lattice types) {
    Map<String, Term> fields = json(message).asMap();
    List<String> verbs = fields.keySet().stream().filter(it -> !OTHER_FIELDS.contains(it)).toList();
    if (verbs.size() != 1 || !VERBS.contains(verbs.getFirst())) {
      throw new KindException(
          "a message has one of the fields "
              + VERBS
              + ", and may have "
              + OTHER_FIELDS
              + ", not "
              + Term.of(verbs).brief());
    }
    String verb = verbs.getFirst();
    Term object = Objects.requireNonNull(fields.get(verb));
    if (verb.equals("next")) {
      return new Utterance.Fetch(
          object instanceof Text ? types.named(object.asText()) : MessageType.MESSAGE);
    }
    MessageType type =
        Verbs.type(
            fields.get("type") instanceof Term name ? verb + ":" + name.asText() : verb, types);
    if (verb.equals("answer")) {
      return new Utterance.Answer(new Letter("", type, term(object)));
    }
    var letter =
        new Letter(Verbs.spell(object), type, term(fields.getOrDefault("content", Symbol.NULL)));
    return verb.equals("tell")
        ? new Utterance.Tell(letter)
        : new Utterance.Ask(
            letter, Verbs.timeout(fields.getOrDefault("timeout", Int.of(-1)).toString()));
  }

  /** JSON has no symbols or compounds. These readings are written back as the same JSON. */
  private static Term term(Term json) {
    if (json instanceof RecordTerm record && record.size() == 1) {
      var field = record.asMap().entrySet().iterator().next();
      if (field.getValue() instanceof ListTerm args) {
        return new Compound(
            new Symbol(field.getKey()), (ListTerm) Terms.map(args, JsonLines::symbol));
      }
    }
    return symbol(json);
  }

  private static Term symbol(Term part) {
    return part instanceof Text
            && !part.asText().equals("null")
            && (WORD.matcher(part.asText()).matches() || Patterns.spellsVariable(part.asText()))
        ? new Symbol(part.asText())
        : part;
  }

  @Override
  protected @Nullable MessageType verb(String start, Lattice types) {
    Matcher verb = VERB.matcher(start);
    return verb.find() ? Verbs.type(verb.group(1), types) : null;
  }

  @Override
  protected String write(Letter letter, boolean fetched) {
    return "{\"from\":%s,\"type\":%s,%s\"content\":%s}"
        .formatted(
            text(new Text(letter.peer())),
            text(new Text(letter.type().name())),
            fetched ? "\"asked\":" + letter.type().isAsked() + "," : "",
            writeContent(letter));
  }

  @Override
  protected String writeContent(Letter letter) {
    return text(Content.term(letter));
  }

  private static String text(Term term) {
    var bytes = new ByteArrayOutputStream();
    try (var out = Json.generator(bytes)) {
      Json.write(term, out);
    }
    return bytes.toString(StandardCharsets.UTF_8);
  }

  @Override
  protected Letter readContent(String content, Letter into) {
    return into.saying(term(json(content)), Letter.Form.TERM);
  }
}
