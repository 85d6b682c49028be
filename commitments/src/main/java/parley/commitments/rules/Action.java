package parley.commitments.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Bool;
import parley.kernel.Int;
import parley.kernel.Numeral;
import parley.kernel.Span;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.kernel.Type;

/**
 * Something that one role can do.
 *
 * @param index its position among the machine's actions
 * @param name its name
 * @param role the seat of its role
 * @param parameters what a mind chooses; each has the slot of its position
 * @param precondition when it is allowed
 * @param effects what it does
 * @param slots how many variables it has, its parameters included
 * @param place its name in the file
 */
public record Action(
    int index,
    Symbol name,
    int role,
    List<Parameter> parameters,
    Formula precondition,
    List<Effect> effects,
    int slots,
    Span place) {
  /** The name of the act by which a creditor says that a deadline has passed. */
  public static final Symbol BREACH = new Symbol("breach");

  /**
   * A parameter, named without its {@code $}, with the values that the rest of its machine makes
   * {@link Likely}.
   */
  public record Parameter(String name, Type type, List<Term> likely) {
    /** Makes one whose likely values are yet to be found. */
    public Parameter(String name, Type type) {
      this(name, type, new ArrayList<>());
    }

    /** The most values that are listed one by one. */
    private static final int FEW = 100;

    /** Every value, if there are few enough to list. */
    public @Nullable List<Term> values() {
      return switch (type) {
        case Type.OneOf(List<Term> choices) -> choices;
        case Type.Basic.BOOLEAN -> List.of(Bool.FALSE, Bool.TRUE);
        case Type.Range(long low, long high) when (double) high - (double) low < FEW ->
            LongStream.rangeClosed(low, high).<Term>mapToObj(Int::of).toList();
        default -> null;
      };
    }

    /** The values that a check tries: all, or else the likely ones and two more. */
    public List<Term> samples() {
      return values() instanceof List<Term> all
          ? all
          : Stream.concat(
                  likely.stream(),
                  (switch (type) {
                        case Type.Range(long low, long high) ->
                            List.<Term>of(Int.of(low), Int.of(high));
                        case Type.Basic.TEXT -> List.<Term>of(new Text("a"), new Text("b"));
                        default -> List.<Term>of(Int.of(1), Int.of(2));
                      })
                      .stream())
              .distinct()
              .toList();
    }

    boolean takes(Term value) {
      return switch (type) {
        case Type.OneOf(List<Term> choices) -> choices.contains(value);
        case Type.Range(long low, long high) ->
            value instanceof Int && value.asLong() >= low && value.asLong() <= high;
        case Type.Basic.NUMBER -> value instanceof Numeral;
        case Type.Basic.TEXT -> value instanceof Text;
        case Type.Basic.BOOLEAN -> value instanceof Bool;
        default -> true;
      };
    }
  }

  /** Whether it deletes nothing. */
  public boolean isMonotonic() {
    return effects.stream().noneMatch(Effect.Delete.class::isInstance);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Action that && index == that.index;
  }

  @Override
  public int hashCode() {
    return index;
  }
}
