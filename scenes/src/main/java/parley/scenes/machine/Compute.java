package parley.scenes.machine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Bool;
import parley.kernel.Durations;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.ListTerm;
import parley.kernel.Notation;
import parley.kernel.RecordTerm;
import parley.kernel.RoleName;
import parley.kernel.Span;
import parley.kernel.Term;

/**
 * {@code $v = builtin(args)}. A false test, or a part that is not there, fails. An argument of the
 * wrong kind stops the scene, because taking an {@code or} for that would hide a mistake.
 */
public final class Compute extends Instruction {
  private final int target;
  private final Builtin builtin;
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
    boolean light = builtin.group == Builtin.Group.NUMBERS;
    Term result = light ? Arithmetic.apply(builtin, a, b) : apply(a, b, strand, turn);
    if (result == null) {
      return turn.fail(this, strand);
    }
    if (target != Ask.NOWHERE) {
      strand.vars[target] = result;
    }
    return light ? next : turn.step(strand, next);
  }

  private @Nullable Term apply(Term a, Term b, Strand strand, Turn turn) {
    if (builtin.group == Builtin.Group.SCENE) {
      return ofScene(a, b, strand, turn);
    } else if (builtin.group == Builtin.Group.LOOKUPS) {
      return Containers.lookUp(builtin, a, b);
    }
    Term result =
        builtin.group == Builtin.Group.TEXTS
            ? Texts.apply(builtin, a, b)
            : Containers.apply(builtin, a, b, third.value(strand.vars));
    turn.charge(bulk(a) + bulk(b) + (result == null ? 0 : bulk(result)));
    return result;
  }

  /** About the bytes that a value takes, apart from what it shares with others. */
  private long bulk(Term value) {
    return switch (value) {
      case ListTerm list when builtin != Builtin.SPLIT -> 16L * list.size();
      case RecordTerm record -> 8L * record.size();
      default -> 2L * value.weight();
    };
  }

  private @Nullable Term ofScene(Term a, Term b, Strand strand, Turn turn) {
    return switch (builtin) {
      case COUNT -> Int.of(members(a, turn).size());
      case MEMBERS -> members(a, turn);
      case SELF -> strand.agent.seat.name();
      case DEADLINE -> Deadlines.at(turn.after(Durations.checked(a.asDecimal())));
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
    List<String> args =
        List.of(first, second, third).subList(0, builtin.arity()).stream()
            .map(arg -> arg.value(vars).brief())
            .toList();
    return builtin == Builtin.FAIL
        ? "it reached fail()"
        : builtin + "(" + Notation.commas(args) + ") failed";
  }
}
