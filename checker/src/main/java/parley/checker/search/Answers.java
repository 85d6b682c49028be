package parley.checker.search;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import parley.kernel.Bool;
import parley.kernel.Cast;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.ListTerm;
import parley.kernel.RecordTerm;
import parley.kernel.RoleName;
import parley.kernel.Term;
import parley.kernel.Type;
import parley.kernel.Unknown;

/** Picks a value of a type: each in turn where there are few enough, and else an unknown. */
final class Answers {
  /** The most values of one type that are tried one by one. */
  private static final int FEW = 1_000;

  private final Cast cast;
  private final Choices choices;

  /** New unknowns count down from -1, so that they differ from those of the state. */
  private int last;

  Answers(Cast cast, Choices choices) {
    this.cast = cast;
    this.choices = choices;
  }

  int newNumber() {
    return --last;
  }

  boolean madeUnknown() {
    return last < 0;
  }

  Term of(Type type) {
    return of(type, count(type) <= FEW);
  }

  private Term of(Type type, boolean few) {
    return switch (type) {
      case Type.Basic.BOOLEAN -> Bool.of(choices.among(2) == 0);
      case Type.OneOf(List<Term> options) -> options.get(choices.among(options.size()));
      case Type.Member(RoleName role) -> {
        ListTerm members = cast.members(role);
        if (members.size() == 0) {
          throw new KindException("the cast has no " + role);
        }
        yield members.get(choices.among(members.size()));
      }
      case Type.Range(long low, long _) when few -> Int.of(low + choices.among((int) count(type)));
      case Type.ListOf(Type element, int shortest, int longest)
          when longest <= FEW && (few || count(element, false) == 1) -> {
        var elements = new Term[shortest + choices.among(longest - shortest + 1)];
        Arrays.setAll(elements, _ -> of(element, few));
        yield ListTerm.owning(elements);
      }
      case Type.RecordOf record -> {
        RecordTerm fields = RecordTerm.EMPTY;
        for (var field : record.fields().entrySet()) {
          fields = fields.with(field.getKey(), of(field.getValue(), few));
        }
        yield fields;
      }
      default -> Unknown.of(type, newNumber());
    };
  }

  private double count(Type type) {
    return count(type, true);
  }

  /** How many ways there are to pick a value, with ranges tried one by one or left unknown. */
  private double count(Type type, boolean ranges) {
    return switch (type) {
      case Type.Basic basic -> basic == Type.Basic.BOOLEAN ? 2 : 1;
      case Type.OneOf(List<Term> options) -> options.size();
      case Type.Member(RoleName role) -> cast.members(role).size();
      case Type.Range(long low, long high) -> ranges ? (double) high - (double) low + 1 : 1;
      case Type.ListOf(Type element, int shortest, int longest) -> {
        double each = count(element, ranges);
        yield longest > FEW
            ? 1
            : IntStream.rangeClosed(shortest, longest)
                .mapToDouble(size -> Math.pow(each, size))
                .sum();
      }
      case Type.RecordOf record ->
          record.fields().values().stream()
              .mapToDouble(field -> count(field, ranges))
              .reduce(1, (a, b) -> a * b);
    };
  }
}
