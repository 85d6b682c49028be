package parley.scheme.library;

import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import parley.scheme.heap.Constant;
import parley.scheme.machine.Args;
import parley.scheme.machine.Primitive;

/**
 * Takes the primitives of a library. A name that starts with {@code %} is for its own Scheme code
 * alone.
 */
public record Primitives(Consumer<Primitive> each) {
  public static final int MANY = Integer.MAX_VALUE;

  public void add(String name, int least, int most, Primitive.Body body) {
    each.accept(new Primitive(name, least, most, false, false, body));
  }

  public void add(String name, int count, Primitive.Body body) {
    add(name, count, count, body);
  }

  /** Adds one that works on its continuation or its dynamic environment. */
  public void control(String name, int least, int most, Primitive.Body body) {
    each.accept(new Primitive(name, least, most, true, true, body));
  }

  /** Adds one that ends in a call, by {@link Args#then}. */
  public void caller(String name, int least, int most, Primitive.Body body) {
    each.accept(new Primitive(name, least, most, false, true, body));
  }

  /** Adds one that has no value. */
  public void effect(String name, int least, int most, Consumer<Args> body) {
    add(
        name,
        least,
        most,
        args -> {
          body.accept(args);
          return Constant.UNSPECIFIED;
        });
  }

  /** Adds a test of any one value. */
  public void test(String name, Predicate<Object> test) {
    add(name, 1, args -> test.test(args.get(0)));
  }

  /**
   * Adds the five comparisons, whose names have the sign in the place of a {@code *}. An order of 2
   * is none.
   */
  void comparisons(String pattern, Function<Args, IntUnaryOperator> orderWithNext) {
    Map.<String, IntPredicate>of(
            "=",
            it -> it == 0,
            "<",
            it -> it < 0,
            ">",
            it -> it == 1,
            "<=",
            it -> it <= 0,
            ">=",
            it -> it == 0 || it == 1)
        .forEach((sign, fits) ->
            add(
                pattern.replace("*", sign),
                1,
                MANY,
                args -> {
                  IntUnaryOperator order = orderWithNext.apply(args);
                  boolean all = true;
                  for (int i = 0; i + 1 < args.count; i++) {
                    all &= fits.test(order.applyAsInt(i));
                  }
                  return all;
                }));
  }
}
