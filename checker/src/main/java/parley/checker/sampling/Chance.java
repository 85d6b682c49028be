package parley.checker.sampling;

import java.math.BigDecimal;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import parley.checker.trace.Player;
import parley.checker.trace.Step;
import parley.host.RandomValues;
import parley.kernel.Numeral;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.kernel.Type;
import parley.kernel.steering.Cue;
import parley.kernel.steering.Explorable;

/**
 * The choices of one seeded run. Each run first draws its own temper, because a fault may need
 * every timer to be slow, or one agent to run far ahead, and even odds at every step seldom give
 * that.
 */
final class Chance implements Policy, Player.Whims {
  private static final double[] ODDS = {0.02, 0.02, 0.2, 1};

  private final RandomGenerator random;
  private final Explorable protocol;
  private final List<Term> constants;
  private final Map<Type, Term> latest = new HashMap<>();
  private final double haste;
  private final double disorder;
  private final double habit;
  private int lastPick;

  Chance(long seed, long run, Explorable protocol, List<Term> constants) {
    this.random = new SplittableRandom(new SplittableRandom(seed).nextLong() + run).split();
    this.protocol = protocol;
    this.constants = constants;
    this.haste = ODDS[random.nextInt(ODDS.length)];
    this.disorder = random.nextBoolean() ? 0 : 0.5;
    this.habit = random.nextBoolean() ? 0 : 0.9;
  }

  Map<String, Term> inputs(Map<String, Term> fixed) {
    var inputs = new TreeMap<>(fixed);
    protocol
        .inputs()
        .forEach(input -> inputs.computeIfAbsent(input.name(), _ -> value(input.type())));
    return inputs;
  }

  @Override
  public int pick(int bound) {
    if (lastPick >= bound || random.nextDouble() >= habit) {
      lastPick = random.nextInt(bound);
    }
    return lastPick;
  }

  @Override
  public @Nullable Step step(List<Cue> cues) {
    Cue cue = cues.get(random.nextInt(cues.size()));
    double odds = cue.kind().needsTimer() ? haste : cue.kind() == Cue.Kind.FAIL ? 1.0 / 3 : 1;
    if (random.nextDouble() >= odds) {
      return null;
    }
    return Step.of(
        cue,
        cue.kind() == Cue.Kind.ANSWER
            ? value(Objects.requireNonNull(cue.decision()).type())
            : null);
  }

  /** Tests compare a value with a constant or with an earlier value, so those are tried often. */
  private Term value(Type type) {
    Term value = RandomValues.of(type, random, protocol.cast());
    if (type instanceof Type.Basic && random.nextInt(3) == 0) {
      Term likely =
          random.nextBoolean() || constants.isEmpty()
              ? latest.getOrDefault(type, value)
              : constants.get(random.nextInt(constants.size()));
      if (likely instanceof Numeral && type != Type.Basic.TEXT && type != Type.Basic.BOOLEAN) {
        value = Numeral.of(likely.asDecimal().add(BigDecimal.valueOf(random.nextInt(-1, 2))));
      } else if (likely instanceof Text && (type == Type.Basic.TEXT || type == Type.Basic.ANY)) {
        value = likely;
      }
    } else if (type == Type.Basic.ANY && random.nextBoolean()) {
      List<Symbol> symbols =
          protocol.vocabulary().symbols().values().stream()
              .sorted(Comparator.comparing(Term::asText))
              .toList();
      value = symbols.isEmpty() ? new Text("text") : symbols.get(random.nextInt(symbols.size()));
    }
    latest.put(type, value);
    return value;
  }

  @Override
  public int sender(int earliest, BitSet senders) {
    return random.nextDouble() >= disorder
        ? earliest
        : senders.stream().skip(random.nextInt(senders.cardinality())).findFirst().orElseThrow();
  }

  @Override
  public boolean timesOut() {
    return random.nextDouble() < haste / 2;
  }

  @Override
  public long elapsed() {
    return random.nextDouble() < haste ? 1L << random.nextInt(32) : 0;
  }
}
