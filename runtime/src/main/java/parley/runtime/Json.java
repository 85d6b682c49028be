package parley.runtime;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import parley.kernel.Bool;
import parley.kernel.Compound;
import parley.kernel.Decimal;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.ListTerm;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.kernel.Numeral;
import parley.kernel.RecordTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.kernel.Unknown;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonpCharacterEscapes;

/**
 * The plain JSON form of terms. Text, symbols, agents and roles are all strings, and a string comes
 * in as text until its declared type says otherwise.
 */
public final class Json {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Limits.VALUE_WEIGHT)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .build())
          // Some readers of lines, such as Node's, end one at U+2028 and U+2029 too.
          .characterEscapes(JsonpCharacterEscapes.instance())
          .rootValueSeparator((String) null)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  private Json() {}

  /** A writer of UTF-8 JSON, which puts nothing between one value and the next. */
  public static JsonGenerator generator(OutputStream out) {
    return FACTORY.createGenerator(ObjectWriteContext.empty(), out);
  }

  /** Writes a term. A compound is an object whose one field holds its arguments. */
  public static void write(Term term, JsonGenerator out) {
    switch (term) {
      case Int number -> out.writeNumber(number.asLong());
      case Text text -> out.writeString(text.asText());
      case Name name when name.equals(Symbol.NULL) -> out.writeNull();
      case Name name -> out.writeString(name.asText());
      case Decimal number -> out.writeNumber(number.toString());
      case Bool truth -> out.writeBoolean(truth.asBoolean());
      case ListTerm list -> writeAll(list.asList(), out);
      case RecordTerm record -> writeFields(record.asMap(), out);
      case Unknown _ -> throw new IllegalArgumentException("an unknown has no JSON form");
      case Compound compound -> writeFields(Map.of(compound.name().asText(), compound.args()), out);
    }
  }

  /** A term as one line of UTF-8, with its end. */
  public static byte[] line(Term term) {
    var line = new ByteArrayOutputStream();
    try (JsonGenerator out = generator(line)) {
      write(term, out);
      out.writeRaw('\n');
    }
    return line.toByteArray();
  }

  /** Writes terms as an array. */
  public static void writeAll(List<Term> terms, JsonGenerator out) {
    out.writeStartArray();
    for (int i = 0; i < terms.size(); i++) {
      write(terms.get(i), out);
    }
    out.writeEndArray();
  }

  /** Writes named terms as an object. */
  public static void writeFields(Map<String, Term> fields, JsonGenerator out) {
    out.writeStartObject();
    fields.forEach((name, value) -> write(value, out.writeName(name)));
    out.writeEndObject();
  }

  /**
   * Reads bytes that are one JSON value.
   *
   * @throws KindException if they are not
   * @throws LimitException if the value is too large or too deep
   */
  public static Term read(byte[] bytes, int start, int length) {
    try (JsonParser in = FACTORY.createParser(ObjectReadContext.empty(), bytes, start, length)) {
      in.nextToken();
      Term term = read(in, 0);
      if (in.nextToken() != null) {
        throw new KindException("more follows the end of the JSON value");
      }
      return term;
    } catch (JacksonException | NumberFormatException e) {
      String why = e instanceof JacksonException json ? json.getOriginalMessage() : e.getMessage();
      throw new KindException(
          "it is not JSON: "
              + Notation.printable(
                  Notation.clip(
                      String.valueOf(why).replaceFirst("(?s) \\([^(]*\\[Source: .*", ""), 120)));
    }
  }

  private static Term read(JsonParser in, int depth) {
    Limits.deeper(depth - 1);
    return switch (in.currentToken()) {
      case VALUE_STRING -> new Text(in.getString());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
          in.isExpectedNumberIntToken() && in.getStringLength() < 19
              ? Int.of(in.getLongValue())
              : Numeral.parse(in.getString());
      case VALUE_TRUE -> Bool.TRUE;
      case VALUE_FALSE -> Bool.FALSE;
      case VALUE_NULL -> Symbol.NULL;
      case START_ARRAY -> {
        ListTerm list = ListTerm.EMPTY;
        while (in.nextToken() != JsonToken.END_ARRAY) {
          list = list.append(read(in, depth + 1));
        }
        yield list;
      }
      case START_OBJECT -> {
        RecordTerm record = RecordTerm.EMPTY;
        for (String name; (name = in.nextName()) != null; ) {
          in.nextToken();
          record = record.with(Name.normal(name), read(in, depth + 1));
        }
        yield record;
      }
      case null, default -> throw new KindException("it is not JSON: there is no value");
    };
  }
}
