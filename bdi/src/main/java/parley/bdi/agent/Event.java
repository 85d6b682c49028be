package parley.bdi.agent;

import org.jspecify.annotations.Nullable;
import parley.bdi.logic.Struct;
import parley.bdi.syntax.Trigger;
import parley.kernel.Notation;

/** Something that a plan may be for. It goes on an intention, or starts one if that is null. */
record Event(Trigger trigger, Struct literal, @Nullable Intention intention) {
  @Override
  public String toString() {
    return Notation.clip(trigger.toString() + literal, 200);
  }
}
