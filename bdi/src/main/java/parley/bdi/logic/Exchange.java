package parley.bdi.logic;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import parley.commitments.rules.Commitment;
import parley.kernel.Bool;
import parley.kernel.Compound;
import parley.kernel.KindException;
import parley.kernel.ListTerm;
import parley.kernel.Name;
import parley.kernel.Numeral;
import parley.kernel.RecordTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.kernel.Unknown;

/**
 * Turns values into Parley's terms, and back. {@code c} and {@code cc} are the commitments {@code
 * C} and {@code CC}.
 */
public final class Exchange {
  private Exchange() {}

  /**
   * The term of a value, without its annotations.
   *
   * @throws KindException if there is a variable in it
   */
  public static Term term(Value value) {
    return switch (value.now()) {
      case Num it when Double.isFinite(it.value) -> Numeral.of(BigDecimal.valueOf(it.value));
      case Str it -> new Text(it.text);
      case Struct it when Struct.isList(it) -> terms(Struct.elements(it));
      case Struct it when it.is("true", 0) || it.is("false", 0) -> Bool.of(it.name.equals("true"));
      case Struct it when it.args.length == 0 -> new Symbol(it.name);
      case Struct it ->
          new Compound(
              it.is("c", 3)
                  ? Commitment.BASE
                  : it.is("cc", 4) ? Commitment.CONDITIONAL : new Symbol(it.name),
              terms(Arrays.asList(it.args)));
      case Value other -> throw new KindException(other + " has no value");
    };
  }

  /** Whether a number is the same once it has been a value. */
  public static boolean isExact(Numeral number) {
    double value = number.asDecimal().doubleValue();
    return Double.isFinite(value) && BigDecimal.valueOf(value).compareTo(number.asDecimal()) == 0;
  }

  private static ListTerm terms(List<Value> values) {
    return ListTerm.copyOf(values.stream().map(Exchange::term).toList());
  }

  /** The value of a term. A record is a list of its fields, each as {@code name(value)}. */
  public static Value value(Term term) {
    return switch (term) {
      case Numeral it -> new Num(it.asDecimal().doubleValue());
      case Text it -> new Str(it.asText());
      case Name it -> Struct.atom(it.asText());
      case ListTerm it -> Struct.list(it.asList().stream().map(Exchange::value).toList());
      case RecordTerm it ->
          Struct.list(
              it.asMap().entrySet().stream()
                  .map(field -> new Struct(field.getKey(), value(field.getValue())))
                  .toList());
      case Compound it ->
          new Struct(
              Commitment.of(it) == null
                  ? it.name().asText()
                  : it.name().asText().toLowerCase(Locale.ROOT),
              it.args().asList().stream().map(Exchange::value).toArray(Value[]::new));
      case Bool _, Unknown _ -> Struct.atom(term.toString());
    };
  }
}
