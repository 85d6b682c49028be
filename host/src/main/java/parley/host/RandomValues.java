package parley.host;

import java.util.HashMap;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import parley.kernel.Bool;
import parley.kernel.Cast;
import parley.kernel.Decision;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.ListTerm;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.kernel.Type;

/** Makes up values of a type. */
public final class RandomValues {
  private static final List<String> WORDS =
      List.of("amber", "birch", "cedar", "dune", "ember", "fern", "grove", "heath");

  /** How far past its shortest a list may go. */
  private static final int SPARE_LENGTH = 5;

  private RandomValues() {}

  /** A value; or, one time in four, null for <i>fail</i> if the decision may. */
  public static @Nullable Term answer(Decision decision, RandomGenerator random, Cast cast) {
    return decision.mayFail() && random.nextInt(4) == 0 ? null : of(decision.type(), random, cast);
  }

  /**
   * A value of a type.
   *
   * @throws KindException if the type has none
   */
  public static Term of(Type type, RandomGenerator random, Cast cast) {
    return switch (type) {
      // A number suits more built-ins than any other kind of value.
      case Type.Basic.ANY, Type.Basic.NUMBER ->
          Int.of(random.nextInt(random.nextBoolean() ? 10 : 1000));
      case Type.Basic.TEXT -> new Text(pick(WORDS, random) + " " + random.nextInt(1000));
      case Type.Listed listed -> listed.pick(random::nextInt, part -> of(part, random, cast));
      case Type.Basic.BOOLEAN -> Bool.of(random.nextBoolean());
      case Type.Range(long low, long high) -> Int.of(between(low, high, random));
      case Type.OneOf(List<Term> choices) -> pick(choices, random);
      case Type.Member member -> {
        List<Term> agents = cast.members(member.role()).asList();
        if (agents.isEmpty()) {
          throw new KindException("the cast has no " + member.role());
        }
        yield pick(agents, random);
      }
      case Type.ListOf(Type element, int shortest, int longest) -> {
        ListTerm list = ListTerm.EMPTY;
        long length = between(shortest, Math.min(longest, (long) shortest + SPARE_LENGTH), random);
        while (list.size() < length) {
          list = list.append(of(element, random, cast));
        }
        yield list;
      }
      case Type.RecordOf record -> {
        var fields = new HashMap<String, Term>();
        record.fields().forEach((name, field) -> fields.put(name, of(field, random, cast)));
        yield Term.of(fields);
      }
    };
  }

  private static long between(long low, long high, RandomGenerator random) {
    if (high < Long.MAX_VALUE) {
      return random.nextLong(low, high + 1);
    }
    return low == Long.MIN_VALUE ? random.nextLong() : random.nextLong(low - 1, high) + 1;
  }

  private static <T> T pick(List<T> choices, RandomGenerator random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
