package parley.scenes.machine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Bool;
import parley.kernel.Durations;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.ListTerm;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.kernel.RecordTerm;
import parley.kernel.RoleName;
import parley.kernel.Span;
import parley.kernel.Term;
import parley.kernel.Text;

/**
 * {@code $v = builtin(args)}. A false test, or a part that is not there, fails. An argument of the
 * wrong kind stops the scene, because taking an {@code or} for that would hide a mistake.
 */
public final class Compute extends Instruction {
  final int target;
  final Builtin builtin;
  private final Template first;
  private final Template second;
  private final Template third;

  public Compute(int target, Builtin builtin, List<Template> args, Span span) {
    super(span);
    this.target = target;
    this.builtin = builtin;
    Template absent = Template.constant(Bool.FALSE, span);
    this.first = args.isEmpty() ? absent : args.get(0);
    this.second = args.size() < 2 ? absent : args.get(1);
    this.third = args.size() < 3 ? absent : args.get(2);
  }

  @Override
  @Nullable Instruction execute(Strand strand, Turn turn) {
    Term a = first.value(strand.vars);
    Term b = second.value(strand.vars);
    boolean light =
        builtin.group == Builtin.Group.NUMBERS && (a instanceof Int || a instanceof Name);
    Term result = light ? Arithmetic.apply(builtin, a, b) : apply(a, b, strand, turn);
    if (result == null) {
      return turn.fail(this, strand);
    }
    store(result, strand);
    return light ? next : turn.step(strand, next);
  }

  void store(Term result, Strand strand) {
    if (target != Ask.NOWHERE) {
      strand.vars[target] = result;
    }
  }

  List<Template> args() {
    return List.of(first, second, third).subList(0, builtin.arity());
  }

  private @Nullable Term apply(Term a, Term b, Strand strand, Turn turn) {
    Term result =
        builtin.group == Builtin.Group.SCENE
            ? ofScene(a, b, strand, turn)
            : builtin.apply(a, b, third.value(strand.vars));
    turn.charge(work(a, b, result == null ? Bool.FALSE : result));
    return result;
  }

  /** About how many bytes the built-in has had to read or make. */
  private long work(Term a, Term b, Term result) {
    boolean extended = result instanceof ListTerm list && list.sharesStorageWith(a);
    return switch (builtin) {
      case NTH, FIRST, LAST, GET, MEMBERS, RESULT -> 0;
      case SIZE -> a instanceof Text ? a.weight() / 16 : 0;
      case PUT -> 512;
      case CONTAINS, REMOVE -> a instanceof RecordTerm ? 512 : bulk(a);
      case APPEND, REST -> extended ? 0 : bulk(result);
      case CONCAT -> bulk(extended ? b : result);
      case SLICE -> bulk(result);
      case SPLIT, KEYS -> 4L * result.weight();
      default -> bulk(a) + bulk(result);
    };
  }

  private static long bulk(Term value) {
    return value instanceof ListTerm list ? 16L * list.size() : value.weight();
  }

  private @Nullable Term ofScene(Term a, Term b, Strand strand, Turn turn) {
    return switch (builtin) {
      case COUNT -> Int.of(members(a, turn).size());
      case MEMBERS -> members(a, turn);
      case SELF -> strand.agent.seat.name();
      case DEADLINE -> {
        strand.acted();
        yield Deadlines.at(Int.of(turn.after(Durations.checked(a.asDecimal()))));
      }
      case RESULT -> {
        turn.stage.annex().record(a.asText(), b);
        strand.acted();
        yield b;
      }
      default -> null;
    };
  }

  private static ListTerm members(Term role, Turn turn) {
    if (!(role instanceof RoleName)) {
      throw new KindException(role, "a role");
    }
    return turn.stage.program.cast.members(role);
  }

  @Override
  String whyFailed(@Nullable Term[] vars, Program program) {
    List<String> args = args().stream().map(arg -> arg.value(vars).brief()).toList();
    return builtin == Builtin.FAIL
        ? "it reached fail()"
        : builtin + "(" + Notation.commas(args) + ") failed";
  }
}
