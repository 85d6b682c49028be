package parley.checker.values;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Limits;
import parley.kernel.ListTerm;
import parley.kernel.Numeral;
import parley.kernel.Term;
import parley.kernel.Terms;
import parley.kernel.Text;
import parley.kernel.Type;
import parley.kernel.Unknown;

/**
 * Facts as linear inequalities, solved by Fourier-Motzkin elimination. Whatever is not a sum or a
 * multiple is a variable. A constant that is no number stands in as one that no number can equal.
 */
final class Inequalities {
  /** Past this many rows, it gives up and takes the facts to be possible. */
  private static final int ROWS = 400;

  /** Says that a sum is below zero, or if not strict, at most zero. */
  private record Row(Linear sum, boolean strict) {}

  private final List<Term> words;

  /** The scale of the numbers that stand in for those. Huge ones are slow, and seldom needed. */
  private final int scale;

  private final Set<Row> rows = new LinkedHashSet<>();
  private final List<Linear> nonzero = new ArrayList<>();
  private boolean impossible;

  Inequalities(List<Fact> facts) {
    words =
        facts.stream()
            .flatMap(fact -> Stream.of(fact.a(), fact.b()))
            .filter(side -> !(side instanceof Numeral) && !Terms.isOpen(side))
            .distinct()
            .sorted(
                Comparator.comparing(
                    word -> word instanceof Text ? word.asText() : word.toString()))
            .toList();
    boolean numbers =
        facts.stream().flatMap(fact -> Stream.of(fact.a(), fact.b())).anyMatch(Facts::isNumber);
    scale = numbers ? -Limits.DIGITS : 0;
    for (Fact fact : facts) {
      Linear difference = linear(fact.a()).plus(linear(fact.b()).negated());
      boolean strict = (fact.signs() & Fact.EQUAL) == 0;
      if ((fact.signs() & Fact.GREATER) == 0) {
        rows.add(row(difference, strict));
      }
      if ((fact.signs() & Fact.LESS) == 0) {
        rows.add(row(difference.negated(), strict));
      }
      if (fact.signs() == Fact.UNEQUAL) {
        nonzero.add(difference);
      }
    }
    impossible = !splitNonzero();
  }

  private Linear linear(Term value) {
    if (value instanceof Numeral) {
      return Linear.of(value.asDecimal());
    } else if (!Terms.isOpen(value)) {
      return Linear.of(BigDecimal.valueOf(words.indexOf(value) + 1L, scale));
    }
    if (!(value instanceof Unknown unknown)) {
      return Linear.variable(value);
    }
    ListTerm args = unknown.args();
    return switch (String.valueOf(unknown.operation())) {
      case "add" -> linear(args.get(0)).plus(linear(args.get(1)));
      case "sub" -> linear(args.get(0)).plus(linear(args.get(1)).negated());
      case "mul" -> {
        int constant = args.get(0) instanceof Numeral ? 0 : 1;
        yield args.get(constant) instanceof Numeral factor
            ? linear(args.get(1 - constant)).times(factor.asDecimal())
            : bounded(unknown);
      }
      default -> bounded(unknown);
    };
  }

  private Linear bounded(Unknown value) {
    Linear variable = Linear.variable(value);
    if (value.type() instanceof Type.Range(long low, long high)) {
      if (low > Long.MIN_VALUE) {
        rows.add(row(variable.negated().plus(Linear.of(BigDecimal.valueOf(low))), false));
      }
      if (high < Long.MAX_VALUE) {
        rows.add(row(variable.plus(Linear.of(BigDecimal.valueOf(high).negate())), false));
      }
    }
    return variable;
  }

  /** Nothing lies between one whole number and the next, so a bound on them can be rounded. */
  private static Row row(Linear sum, boolean strict) {
    if (!sum.isWhole() || sum.factors().isEmpty()) {
      return new Row(sum, strict);
    }
    BigDecimal constant =
        strict
            ? sum.constant().setScale(0, RoundingMode.FLOOR).add(BigDecimal.ONE)
            : sum.constant().setScale(0, RoundingMode.CEILING);
    return new Row(new Linear(sum.factors(), constant), false);
  }

  /** A sum that is not zero and cannot be on one side of it is on the other. */
  private boolean splitNonzero() {
    for (int i = 0; i < nonzero.size(); i++) {
      Row below = row(nonzero.get(i), true);
      Row above = row(nonzero.get(i).negated(), true);
      boolean mayBeBelow = allow(below);
      if (!mayBeBelow || !allow(above)) {
        rows.add(mayBeBelow ? below : above);
        nonzero.remove(i);
        i = -1;
      }
    }
    return eliminate(rows, _ -> true) != null;
  }

  private boolean allow(Row row) {
    var more = new LinkedHashSet<>(rows);
    more.add(row);
    return eliminate(more, _ -> true) != null;
  }

  boolean canHold() {
    return !impossible;
  }

  /** Whether these facts make sure that others can be met, by picking some of the values. */
  boolean implies(Inequalities others, Predicate<Term> picked) {
    // No whole number may fit where twice it must; and what must not be zero may be out of reach.
    if (others.rows.stream().anyMatch(row -> row.sum.factors().size() > 1 && row.sum.skips(picked))
        || others.nonzero.stream()
            .anyMatch(sum ->
                sum.factors().keySet().stream().noneMatch(picked) && !nonzero.contains(sum))) {
      return false;
    }
    Set<Row> left = eliminate(others.rows, picked);
    // The types of the values hold even where these facts do not mention them.
    others.rows.forEach(row -> row.sum.factors().keySet().forEach(this::linear));
    return left != null
        && left.stream().noneMatch(row -> allow(row(row.sum.negated(), !row.strict)));
  }

  /** The numbers at which the facts bound a value, from below or from above. */
  List<BigDecimal> bounds(Unknown value) {
    return Objects.requireNonNullElse(eliminate(rows, it -> !it.equals(value)), Set.<Row>of())
        .stream()
        .map(row ->
            row.sum.constant().negate().divide(row.sum.factor(value), MathContext.DECIMAL128))
        .filter(bound -> bound.precision() - bound.scale() < Limits.DIGITS)
        .sorted()
        .distinct()
        .toList();
  }

  /** The rows that follow without some variables, or null if the rows contradict each other. */
  private static @Nullable Set<Row> eliminate(Set<Row> given, Predicate<Term> wanted) {
    Set<Row> rows = new LinkedHashSet<>(given);
    while (rows.size() <= ROWS) {
      for (Row row : rows) {
        if (row.sum.factors().isEmpty() && row.sum.constant().signum() >= (row.strict ? 0 : 1)) {
          return null;
        }
      }
      rows.removeIf(row -> row.sum.factors().isEmpty());
      Optional<Term> next =
          rows.stream()
              .flatMap(row -> row.sum.factors().keySet().stream())
              .filter(wanted)
              .findFirst();
      if (next.isEmpty()) {
        return rows;
      }
      rows = without(next.get(), rows);
    }
    return Set.of();
  }

  private static Set<Row> without(Term variable, Set<Row> rows) {
    var rest = new LinkedHashSet<Row>();
    for (Row upper : rows) {
      BigDecimal factor = upper.sum.factor(variable);
      if (factor.signum() == 0) {
        rest.add(upper);
      }
      for (Row lower : factor.signum() > 0 ? rows : Set.<Row>of()) {
        BigDecimal other = lower.sum.factor(variable);
        if (other.signum() < 0) {
          rest.add(
              row(
                  upper.sum.times(other.negate()).plus(lower.sum.times(factor)),
                  upper.strict || lower.strict));
        }
      }
    }
    return rest;
  }
}
