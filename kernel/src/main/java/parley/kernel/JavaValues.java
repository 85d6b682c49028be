package parley.kernel;

import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns plain Java data into terms. */
final class JavaValues {
  private JavaValues() {}

  static Term convert(@Nullable Object value, int depth) {
    return switch (value) {
      case null -> Symbol.NULL;
      case Integer number -> Int.of(number.longValue());
      case String text -> new Text(text);
      case Term term -> term;
      case Long number -> Int.of(number.longValue());
      case Boolean truth -> truth ? Bool.TRUE : Bool.FALSE;
      case BigDecimal number -> Numeral.of(number);
      case Number number when !Double.isNaN(number.doubleValue()) && !infinite(number) ->
          Numeral.parse(number.toString());
      case CharSequence text -> new Text(text.toString());
      case Enum<?> constant -> new Symbol(constant.toString());
      case Collection<?> elements -> list(elements, Limits.deeper(depth));
      case Object[] elements -> list(Arrays.asList(elements), Limits.deeper(depth));
      case Map<?, ?> fields -> record(fields, Limits.deeper(depth));
      case Record fields -> record(components(fields), Limits.deeper(depth));
      case Number number -> throw new KindException(number + " is not a finite number");
      default ->
          throw new KindException(
              "a "
                  + value.getClass().getTypeName()
                  + " is not data: give a string, number, boolean, enum, collection, map or record");
    };
  }

  private static boolean infinite(Number number) {
    return (number instanceof Double || number instanceof Float)
        && Double.isInfinite(number.doubleValue());
  }

  private static Term list(Iterable<?> elements, int depth) {
    ListTerm list = ListTerm.EMPTY;
    for (Object element : elements) {
      list = list.append(convert(element, depth));
    }
    return list;
  }

  private static Term record(Map<?, ?> fields, int depth) {
    RecordTerm record = RecordTerm.EMPTY;
    for (var field : fields.entrySet()) {
      record =
          record.with(
              Name.normal(convert(field.getKey(), depth).asText()),
              convert(field.getValue(), depth));
    }
    return record;
  }

  private static Map<String, @Nullable Object> components(Record value) {
    var fields = new HashMap<String, @Nullable Object>();
    for (RecordComponent component : value.getClass().getRecordComponents()) {
      try {
        var accessor = component.getAccessor();
        accessor.trySetAccessible();
        fields.put(component.getName(), accessor.invoke(value));
      } catch (ReflectiveOperationException e) {
        throw new IllegalArgumentException("cannot read " + component + " of a record", e);
      }
    }
    return fields;
  }
}
