package parley.bdi.agent;

import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;
import parley.bdi.logic.Copier;
import parley.bdi.logic.Num;
import parley.bdi.logic.Printer;
import parley.bdi.logic.Ref;
import parley.bdi.logic.Str;
import parley.bdi.logic.Struct;
import parley.bdi.logic.Value;
import parley.kernel.KindException;

/** Works out the sums and functions in a value, as far as its variables are bound. */
final class Evaluator extends Copier {
  private static final Map<String, DoubleUnaryOperator> OF_ONE =
      Map.ofEntries(
          Map.entry("math.abs", Math::abs),
          Map.entry("math.ceil", Math::ceil),
          Map.entry("math.floor", Math::floor),
          Map.entry("math.round", x -> (double) Math.round(x)),
          Map.entry("math.sqrt", Math::sqrt),
          Map.entry("math.log", Math::log),
          Map.entry("math.sin", Math::sin),
          Map.entry("math.cos", Math::cos),
          Map.entry("math.tan", Math::tan),
          Map.entry("math.asin", Math::asin),
          Map.entry("math.acos", Math::acos),
          Map.entry("math.atan", Math::atan),
          Map.entry("math.signum", Math::signum));

  private static final Set<String> OTHERS =
      Set.of(
          "math.max/1",
          "math.max/2",
          "math.min/1",
          "math.min/2",
          "math.sum/1",
          "math.average/1",
          "math.mean/1",
          "math.pi/0",
          "system.time/0",
          "math.e/0",
          "math.random/0",
          "math.random/1",
          ".length/1",
          ".count/1");

  private final Agent agent;

  Evaluator(Agent agent) {
    this.agent = agent;
  }

  static boolean isFunction(String name, int arity) {
    return (arity == 1 && OF_ONE.containsKey(name)) || OTHERS.contains(name + "/" + arity);
  }

  /** The value of some text in a frame, built and worked out in one pass. */
  Value value(Value text, @Nullable Value[] slots) {
    if (text.isSettled()) {
      return text;
    }
    if (!(text instanceof Struct it) || it.isCons() || it.annotations.length > 0) {
      return copy(instance(text, slots));
    }
    Value[] args = values(it.args, slots);
    if (it.evaluable && args.length == 2 && args[0] instanceof Num a && args[1] instanceof Num b) {
      return new Num(arithmetic(it.name, a.value, b.value));
    }
    var built = new Struct(it.name, args, Struct.NONE, it.evaluable);
    return it.evaluable ? evaluated(built) : built;
  }

  Value[] values(Value[] texts, @Nullable Value[] slots) {
    var values = new Value[texts.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = value(texts[i], slots);
    }
    return values;
  }

  @Override
  protected Value evaluated(Struct operation) {
    Value[] args = operation.args;
    if (args.length == 2 && args[0] instanceof Num a && args[1] instanceof Num b) {
      return new Num(arithmetic(operation.name, a.value, b.value));
    } else if (operation.name.equals(".count")) {
      return new Num(new Query(agent, args[0]).count());
    }
    for (Value arg : args) {
      if (arg instanceof Ref || (arg instanceof Struct it && it.evaluable)) {
        return operation;
      }
    }
    return args.length == 2
            && operation.name.equals("+")
            && (args[0] instanceof Str || args[1] instanceof Str)
        ? new Str(Printer.plain(args[0]) + Printer.plain(args[1]))
        : new Num(function(operation));
  }

  private static double arithmetic(String name, double a, double b) {
    return switch (name) {
      case "+" -> a + b;
      case "-" -> a - b;
      case "*" -> a * b;
      case "/" -> a / b;
      case "**" -> Math.pow(a, b);
      case "math.max" -> Math.max(a, b);
      case "math.min" -> Math.min(a, b);
      default -> {
        if (name.equals("div") ? (long) b == 0 : b == 0) {
          throw new KindException(name + " by zero");
        }
        long quotient = name.equals("div") ? (long) a / (long) b : 0;
        yield name.equals("div") ? (double) quotient : a % b + 0.0;
      }
    };
  }

  private double function(Struct call) {
    Value only = call.args.length == 1 ? call.args[0] : Struct.NIL;
    DoubleSummaryStatistics all =
        call.name.startsWith("math.") && Struct.isList(only)
            ? Struct.elements(only).stream().mapToDouble(Call::number).summaryStatistics()
            : null;
    if (call.args.length == 2) {
      throw new KindException(call + " needs two numbers");
    } else if (OF_ONE.get(call.name) instanceof DoubleUnaryOperator function) {
      return function.applyAsDouble(Call.number(only));
    }
    return switch (call.name) {
      case "-" -> -Call.number(only);
      case ".length" -> Call.length(only);
      case "system.time" -> (double) agent.world.now();
      case "math.pi" -> Math.PI;
      case "math.e" -> Math.E;
      case "math.random" -> agent.world.chance() * (call.args.length == 0 ? 1 : Call.number(only));
      case "math.sum" -> statistics(all, call, 0).getSum();
      case "math.max" -> statistics(all, call, 1).getMax();
      case "math.min" -> statistics(all, call, 1).getMin();
      default -> statistics(all, call, 1).getAverage();
    };
  }

  private static DoubleSummaryStatistics statistics(
      @Nullable DoubleSummaryStatistics all, Struct call, int least) {
    if (all == null || all.getCount() < least) {
      throw new KindException(call + " needs a list of numbers");
    }
    return all;
  }
}
