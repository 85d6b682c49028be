package parley.scheme.library;

import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import parley.scheme.heap.Store;
import parley.scheme.heap.Str;
import parley.scheme.heap.Values;
import parley.scheme.machine.Args;
import parley.scheme.number.Arithmetic;
import parley.scheme.number.Division;
import parley.scheme.number.Numerals;
import parley.scheme.number.Powers;

/** Section 6.2 of R7RS. */
final class NumberPrimitives {
  private interface Operation {
    Object apply(Store store, Object a, Object b);
  }

  private NumberPrimitives() {}

  static void addTo(Primitives all) {
    Stream.of("number?", "complex?", "real?").forEach(name -> all.test(name, Arithmetic::isNumber));
    all.test(
        "rational?", it -> it instanceof Double x ? Double.isFinite(x) : Arithmetic.isNumber(it));
    all.test("integer?", Arithmetic::isInteger);
    all.test("exact-integer?", Arithmetic::isExactInteger);
    all.add("exact?", 1, it -> !(it.number(0) instanceof Double));
    all.add("inexact?", 1, it -> it.number(0) instanceof Double);
    all.add("nan?", 1, it -> it.number(0) instanceof Double x && x.isNaN());
    all.add("infinite?", 1, it -> it.number(0) instanceof Double x && x.isInfinite());
    all.add("finite?", 1, it -> !(it.number(0) instanceof Double x) || Double.isFinite(x));
    all.add("zero?", 1, it -> Arithmetic.sign(it.number(0)) == 0);
    all.add("positive?", 1, it -> Arithmetic.sign(it.number(0)) == 1);
    all.add("negative?", 1, it -> Arithmetic.sign(it.number(0)) == -1);
    all.add("odd?", 1, NumberPrimitives::isOdd);
    all.add("even?", 1, it -> !isOdd(it));
    all.comparisons("*", it -> i -> Arithmetic.compare(it.store, it.number(i), it.number(i + 1)));
    all.add("+", 0, Primitives.MANY, it -> it.count == 0 ? 0L : fold(it, Arithmetic::add));
    all.add("*", 0, Primitives.MANY, it -> it.count == 0 ? 1L : fold(it, Arithmetic::multiply));
    all.add(
        "-",
        1,
        Primitives.MANY,
        it ->
            it.count == 1
                ? Arithmetic.negate(it.store, it.number(0))
                : fold(it, Arithmetic::subtract));
    all.add(
        "/",
        1,
        Primitives.MANY,
        it ->
            it.count == 1
                ? Arithmetic.divide(it.store, 1L, it.number(0))
                : fold(it, Arithmetic::divide));
    all.add("max", 1, Primitives.MANY, it -> fold(it, (store, a, b) -> extreme(store, a, b, 1)));
    all.add("min", 1, Primitives.MANY, it -> fold(it, (store, a, b) -> extreme(store, a, b, -1)));
    all.add(
        "abs",
        1,
        it ->
            it.number(0) instanceof Double x
                ? (Object) Math.abs(x)
                : Arithmetic.sign(it.get(0)) < 0
                    ? Arithmetic.negate(it.store, it.get(0))
                    : it.get(0));
    addDivision(all);
    addFunctions(all);
    all.add("exact", 1, it -> Arithmetic.exact(it.store, it.number(0)));
    all.add("inexact", 1, it -> it.real(0));
    all.add(
        "number->string",
        1,
        2,
        it -> new Str(it.store, Numerals.show(it.store, it.number(0), radix(it))));
    all.add(
        "string->number",
        1,
        2,
        it -> Objects.requireNonNullElse(Numerals.parse(it.store, it.text(0), radix(it)), false));
  }

  private static void addDivision(Primitives all) {
    for (String name :
        List.of(
            "quotient",
            "remainder",
            "modulo",
            "floor-quotient",
            "floor-remainder",
            "truncate-quotient",
            "truncate-remainder")) {
      boolean floor = name.startsWith("floor") || name.equals("modulo");
      boolean remainder = !name.endsWith("quotient");
      all.add(
          name, 2, it -> Division.divide(it.store, it.integer(0), it.integer(1), floor, remainder));
    }
    all.add("%gcd", 2, it -> Division.gcd(it.store, it.integer(0), it.integer(1)));
    Map.of(
            "floor",
            RoundingMode.FLOOR,
            "ceiling",
            RoundingMode.CEILING,
            "truncate",
            RoundingMode.DOWN,
            "round",
            RoundingMode.HALF_EVEN)
        .forEach(
            (name, mode) -> all.add(name, 1, it -> Division.round(it.store, it.number(0), mode)));
    Map.<String, Function<Object, BigInteger>>of(
            "numerator", Arithmetic::numerator, "denominator", Arithmetic::denominator)
        .forEach((name, part) ->
            all.add(
                name,
                1,
                it -> {
                  BigInteger value = part.apply(Arithmetic.exact(it.store, it.number(0)));
                  return it.get(0) instanceof Double
                      ? (Object) value.doubleValue()
                      : Arithmetic.normal(value);
                }));
  }

  private static void addFunctions(Primitives all) {
    Map.<String, DoubleUnaryOperator>of(
            "exp",
            Math::exp,
            "sin",
            Math::sin,
            "cos",
            Math::cos,
            "tan",
            Math::tan,
            "asin",
            Math::asin,
            "acos",
            Math::acos)
        .forEach((name, function) ->
            all.add(
                name,
                1,
                it -> {
                  double result = Powers.real(function.applyAsDouble(it.real(0)), it.real(0));
                  // As in Guile, the one exact point of each function of angles stays exact.
                  return !name.equals("exp") && it.get(0).equals(name.equals("acos") ? 1L : 0L)
                      ? (Object) (long) result
                      : result;
                }));
    all.add(
        "atan",
        1,
        2,
        it ->
            it.count == 2
                ? Math.atan2(it.real(0), it.real(1))
                : it.get(0).equals(0L) ? it.get(0) : Math.atan(it.real(0)));
    all.add(
        "log",
        1,
        2,
        it ->
            Powers.log(it.store, it.number(0))
                / (it.count == 1 ? 1 : Powers.log(it.store, it.number(1))));
    all.add("sqrt", 1, it -> Powers.sqrt(it.store, it.number(0)));
    all.add("expt", 2, it -> Powers.expt(it.store, it.number(0), it.number(1)));
    all.add(
        "exact-integer-sqrt",
        1,
        it -> {
          if (!Arithmetic.isExactInteger(it.get(0)) || Arithmetic.sign(it.get(0)) < 0) {
            throw it.expected("an exact integer that is not negative", it.get(0));
          }
          Object root = Arithmetic.normal(Powers.root(it.store, Arithmetic.numerator(it.get(0))));
          return new Values(
              it.store,
              root,
              Arithmetic.subtract(it.store, it.get(0), Arithmetic.multiply(it.store, root, root)));
        });
  }

  private static int radix(Args args) {
    return args.count == 1 ? 10 : args.within(1, 2, Character.MAX_RADIX);
  }

  private static boolean isOdd(Args args) {
    return args.integer(0) instanceof Number it
        && (it instanceof Double x ? x % 2 != 0 : (it.longValue() & 1) != 0);
  }

  private static Object fold(Args args, Operation operation) {
    Object result = args.number(0);
    for (int i = 1; i < args.count; i++) {
      result = operation.apply(args.store, result, args.number(i));
    }
    return result;
  }

  private static Object extreme(Store store, Object a, Object b, int wanted) {
    int order = Arithmetic.compare(store, a, b);
    Object winner = order == Arithmetic.UNORDERED ? Double.NaN : order == wanted ? a : b;
    return a instanceof Double || b instanceof Double
        ? (Object) Arithmetic.inexact(store, winner)
        : winner;
  }
}
