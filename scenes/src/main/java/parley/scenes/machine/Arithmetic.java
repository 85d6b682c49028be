package parley.scenes.machine;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;
import parley.kernel.Bool;
import parley.kernel.Compound;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.ListTerm;
import parley.kernel.Name;
import parley.kernel.Numeral;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.kernel.Unknown;

/** The built-ins on numbers, and the tests. Numbers never wrap, and only division rounds. */
final class Arithmetic {
  private Arithmetic() {}

  static @Nullable Term apply(Builtin builtin, Term a, Term b) {
    if (a instanceof Int x && b instanceof Int y) {
      long left = x.asLong();
      long right = y.asLong();
      if (builtin == Builtin.SUB && small(left, right)) {
        return Int.of(left - right);
      } else if (builtin == Builtin.ADD && small(left, right)) {
        return Int.of(left + right);
      }
    }
    return general(builtin, a, b);
  }

  /** Whether neither their sum nor their difference can overflow. */
  private static boolean small(long a, long b) {
    return ((a + (1L << 61)) | (b + (1L << 61))) >>> 62 == 0;
  }

  private static @Nullable Term general(Builtin builtin, Term a, Term b) {
    return switch (builtin) {
      case EQ -> test(Template.same(a, b));
      case NE -> test(!Template.same(a, b));
      case LT -> test(compare(a, b) < 0);
      case LE -> test(compare(a, b) <= 0);
      case GT -> test(compare(a, b) > 0);
      case GE -> test(compare(a, b) >= 0);
      case MIN -> compare(a, b) <= 0 ? a : b;
      case MAX -> compare(a, b) >= 0 ? a : b;
      default -> exact(builtin, a, b);
    };
  }

  private static @Nullable Term exact(Builtin builtin, Term a, Term b) {
    if (a instanceof Int x && b instanceof Int y) {
      long left = x.asLong();
      long right = y.asLong();
      if (builtin == Builtin.MUL && left == (int) left && right == (int) right) {
        return Int.of(left * right);
      } else if (builtin == Builtin.MOD && right != 0) {
        return Int.of(Math.floorMod(left, right));
      }
    }
    BigDecimal x = a.asDecimal();
    BigDecimal y = builtin.arity() == 2 ? b.asDecimal() : BigDecimal.ONE;
    if ((builtin == Builtin.DIV || builtin == Builtin.MOD) && y.signum() == 0) {
      return null;
    }
    return Numeral.of(
        switch (builtin) {
          case ADD -> x.add(y);
          case SUB -> x.subtract(y);
          case MUL -> x.multiply(y);
          case DIV ->
              x.divide(y, new MathContext(Math.max(34, x.precision()), RoundingMode.HALF_EVEN));
          case MOD -> x.subtract(y.multiply(x.divide(y, 0, RoundingMode.FLOOR)));
          case ABS -> x.abs();
          case ROUND -> x.setScale(0, RoundingMode.HALF_UP);
          case FLOOR -> x.setScale(0, RoundingMode.FLOOR);
          default -> throw new IllegalStateException(builtin + " is no sum");
        });
  }

  static @Nullable Term test(boolean holds) {
    return holds ? Bool.TRUE : null;
  }

  /** Orders two numbers, two strings, two deadlines, or two lists element by element. */
  static int compare(Term a, Term b) {
    if (a instanceof Int x && b instanceof Int y) {
      return Long.compare(x.asLong(), y.asLong());
    } else if (a instanceof Numeral && b instanceof Numeral) {
      return a.asDecimal().compareTo(b.asDecimal());
    } else if (isString(a) && isString(b)) {
      return a.asText().compareTo(b.asText());
    } else if (a instanceof Compound && b instanceof Compound) {
      return compare(Deadlines.moment(a), Deadlines.moment(b));
    } else if (a instanceof ListTerm x && b instanceof ListTerm y) {
      for (int i = 0; i < Math.min(x.size(), y.size()); i++) {
        int order = compare(x.get(i), y.get(i));
        if (order != 0) {
          return order;
        }
      }
      return Integer.compare(x.size(), y.size());
    } else if (a instanceof Unknown || b instanceof Unknown) {
      return Unknowns.compare(a, b);
    }
    throw new KindException(a.brief() + " and " + b.brief() + " have no order");
  }

  private static boolean isString(Term value) {
    return value instanceof Text || value instanceof Name;
  }
}
