package parley.scenes.machine;

import java.util.Arrays;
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

  public Receive(Channel channel, Template body, Template name, Template role, Span span) {
    super(span);
    this.channel = channel;
    this.body = body;
    this.name = name;
    this.role = role;
    int[] mentions = Stream.of(body, name, role).flatMapToInt(Template::slots).toArray();
    this.slots = Arrays.stream(mentions).distinct().sorted().toArray();
    this.repeats = slots.length < mentions.length;
  }

  @Override
  @Nullable Instruction execute(Strand strand, Turn turn) {
    Letter letter = strand.agent().take(this, strand, turn);
    if (letter == null) {
      strand.missed(this);
      return turn.fail(this, strand);
    }
    bind(letter, strand.vars);
    return next;
  }

  boolean accepts(Letter letter, @Nullable Term[] vars) {
    return letter.channel == channel
        && name.accepts(letter.from.name(), vars)
        && role.accepts(letter.from.role(), vars)
        && body.accepts(letter.body, vars)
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
