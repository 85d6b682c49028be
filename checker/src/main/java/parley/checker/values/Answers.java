package parley.checker.values;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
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
public final class Answers {
  /** The most values of one type that are tried one by one. */
  private static final int FEW = 1_000;

  /** The same for a list, of which far less can be done while it is unknown. */
  private static final int FEW_LISTS = 10_000;

  /** The widest range that is tried one by one when a search is coarse. */
  private static final int NARROW = 16;

  private final boolean coarse;
  private final Cast cast;
  private final Unknown.Origin origin;
  private final Choices choices;

  /** New unknowns count down from -1, so that they differ from those of the state. */
  private int last;

  /** With {@code coarse}, a range that is not narrow is left unknown. */
  public Answers(Cast cast, boolean coarse, Choices choices, Unknown.Origin origin) {
    this.cast = cast;
    this.coarse = coarse;
    this.origin = origin;
    this.choices = choices;
  }

  public int newNumber() {
    return --last;
  }

  public boolean madeUnknown() {
    return last < 0;
  }

  public Unknown unknown(Type type) {
    return Unknown.of(type, newNumber(), origin);
  }

  public Term of(Type type) {
    return of(type, count(type) <= (type instanceof Type.ListOf ? FEW_LISTS : FEW));
  }

  /**
   * Like {@link #of}, but of a record with many values it leaves each field unknown that it can.
   */
  public Term sparingly(Type type) {
    if (!(type instanceof Type.RecordOf record) || count(type) <= NARROW) {
      return type instanceof Type.ListOf list && list.longest() <= NARROW && count(type) > NARROW
          ? listOf(list, this::part)
          : of(type);
    }
    return recordOf(record, this::part);
  }

  private static Term recordOf(Type.RecordOf record, Function<Type, Term> value) {
    RecordTerm fields = RecordTerm.EMPTY;
    for (var field : record.fields().entrySet()) {
      fields = fields.with(field.getKey(), value.apply(field.getValue()));
    }
    return fields;
  }

  private Term listOf(Type.ListOf list, Function<Type, Term> value) {
    var elements = new Term[list.shortest() + choices.among(list.longest() - list.shortest() + 1)];
    Arrays.setAll(elements, _ -> value.apply(list.element()));
    return ListTerm.owning(elements);
  }

  private Term part(Type type) {
    return type instanceof Type.OneOf || type instanceof Type.Range || type instanceof Type.Basic
        ? unknown(type)
        : sparingly(type);
  }

  /** Whether a coarse search would leave unknown a range that any other tries value by value. */
  public static boolean isWide(Type type) {
    return switch (type) {
      case Type.Range(long low, long high) ->
          (double) high - (double) low >= NARROW && (double) high - (double) low < FEW;
      case Type.ListOf list -> isWide(list.element());
      case Type.RecordOf record -> record.fields().values().stream().anyMatch(Answers::isWide);
      default -> false;
    };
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
      case Type.Range(long low, long _) when few && !(coarse && isWide(type)) ->
          Int.of(low + choices.among((int) count(type)));
      case Type.ListOf list
          when list.longest() <= FEW && (few || count(type, false) <= FEW_LISTS) ->
          listOf(list, element -> of(element, few));
      case Type.RecordOf record -> recordOf(record, field -> of(field, few));
      default -> unknown(type);
    };
  }

  private double count(Type type) {
    return count(type, true);
  }

  /** How many ways there are to pick a value, with ranges tried one by one or left unknown. */
  private double count(Type type, boolean ranges) {
    return switch (type) {
      case Type.Basic basic -> basic == Type.Basic.BOOLEAN ? 2 : 1;
      case Type.Listed _ -> 1;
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
