package parley.scenes.machine;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Span;
import parley.kernel.Term;

/** {@code message <= agent(name, role)}: takes the earliest that matches, or fails. Rule 10. */
public final class Receive extends Instruction {
  final Channel channel;
  final Template body;
  final Template name;
  final Template role;

  /** The slots of its variables, in ascending order. */
  final int[] slots;

  /** Whether a variable appears twice, so that only a trial binding can tell what matches. */
  private final boolean repeats;

  /** The name and the role, where they are constants. Those are shared, so compare by address. */
  private final @Nullable Term fixedName;

  private final @Nullable Term fixedRole;

  /** The other parts, where they can turn a letter down. */
  private final @Nullable Template testedBody;

  private final @Nullable Template testedName;
  private final @Nullable Template testedRole;

  /** The parts that may have a free variable. */
  private final @Nullable Template bindingBody;

  private final @Nullable Template bindingName;
  private final @Nullable Template bindingRole;

  /** Takes the slots that may be bound here, and those that surely are. */
  public Receive(
      Channel channel,
      Template body,
      Template name,
      Template role,
      IntPredicate mayBeBound,
      IntPredicate isBound,
      Span span) {
    super(span);
    this.channel = channel;
    this.body = body;
    this.name = name;
    this.role = role;
    int[] mentions = Stream.of(body, name, role).flatMapToInt(Template::slots).toArray();
    this.slots = Arrays.stream(mentions).distinct().sorted().toArray();
    this.repeats = slots.length < mentions.length;
    this.fixedName = name.constant();
    this.fixedRole = role.constant();
    this.testedBody = body.acceptsAll(mayBeBound) ? null : body;
    this.testedName = fixedName != null || name.acceptsAll(mayBeBound) ? null : name;
    this.testedRole = fixedRole != null || role.acceptsAll(mayBeBound) ? null : role;
    this.bindingBody = body.slots().allMatch(isBound) ? null : body;
    this.bindingName = name.slots().allMatch(isBound) ? null : name;
    this.bindingRole = role.slots().allMatch(isBound) ? null : role;
  }

  @Override
  @Nullable Instruction execute(Strand strand, Turn turn) {
    Letter letter = strand.agent.take(this, strand, turn);
    if (letter == null) {
      return miss(strand, turn);
    }
    if (bindingBody != null) {
      bindingBody.adopt(letter.body, strand.vars);
    }
    if (bindingName != null) {
      bindingName.adopt(letter.from.name(), strand.vars);
    }
    if (bindingRole != null) {
      bindingRole.adopt(letter.from.role(), strand.vars);
    }
    return next;
  }

  @Nullable Instruction miss(Strand strand, Turn turn) {
    strand.missed(this);
    return turn.fail(this, strand);
  }

  @SuppressWarnings("ReferenceEquality")
  boolean accepts(Letter letter, @Nullable Term[] vars) {
    Seat from = letter.from;
    return letter.channel == channel
        && (fixedName == null || fixedName == from.name())
        && (fixedRole == null || fixedRole == from.role())
        && (testedName == null || testedName.accepts(from.name(), vars))
        && (testedRole == null || testedRole.accepts(from.role(), vars))
        && (testedBody == null || testedBody.accepts(letter.body, vars))
        && (!repeats || bind(letter, vars.clone()));
  }

  boolean bind(Letter letter, @Nullable Term[] vars) {
    return name.bind(letter.from.name(), vars)
        && role.bind(letter.from.role(), vars)
        && body.bind(letter.body, vars);
  }

  @Override
  String whyFailed(@Nullable Term[] vars, Program program) {
    return "no message matches "
        + channel.around(body.show(vars))
        + " from agent("
        + Reports.address(name, role, vars)
        + ")";
  }
}
