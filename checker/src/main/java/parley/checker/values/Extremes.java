package parley.checker.values;

import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;
import parley.kernel.Bool;
import parley.kernel.Cast;
import parley.kernel.Int;
import parley.kernel.ListTerm;
import parley.kernel.RoleName;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.kernel.Type;

/**
 * The values at either end of a type. If any input leaves a loop no way out, these are likely to.
 */
public final class Extremes {
  private static final long HUGE = 1_000_000_000_000L;

  private Extremes() {}

  /** The least or the greatest value of a type that has any. */
  public static Term of(Type type, boolean high, Cast cast) {
    return switch (type) {
      case Type.Basic.ANY, Type.Basic.NUMBER -> Int.of(high ? HUGE : -HUGE);
      case Type.Basic.TEXT -> new Text(high ? "~".repeat(80) : "");
      case Type.Basic.BOOLEAN -> Bool.of(high);
      case Type.Range range -> Int.of(high ? range.high() : range.low());
      case Type.OneOf(List<Term> choices) -> high ? choices.getLast() : choices.getFirst();
      case Type.Member(RoleName role) ->
          of(new Type.OneOf(cast.members(role).asList()), high, cast);
      case Type.ListOf(Type element, int shortest, int longest) -> {
        int size = high ? (int) Math.min(longest, shortest + 2L) : shortest;
        yield ListTerm.copyOf(Stream.generate(() -> of(element, high, cast)).limit(size).toList());
      }
      case Type.Listed _ -> throw new IllegalArgumentException("no protocol declares this type");
      case Type.RecordOf record -> {
        var fields = new HashMap<String, Term>();
        record.fields().forEach((name, field) -> fields.put(name, of(field, high, cast)));
        yield Term.of(fields);
      }
    };
  }
}
