package parley.dialogue;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parley.kernel.KindException;

/** Runs the steps of an {@link IDialogue}, one at a time, for whoever needs what comes of them. */
final class Demand<I, O, S> {
  String name = "a dialogue";

  private final Map<String, Outlet<I, O, S>> outlets = new HashMap<>();
  private final Ring<I, O, S> ring;
  private boolean busy;

  /** Why a turn could be carried out only in part. */
  private @Nullable RuntimeException broken;

  Demand(Script<I, O, S> script, Map<String, LazyList<I>> inputs, S state) {
    if (script.partners.isEmpty()) {
      throw new KindException("a dialogue needs a partner");
    }
    inputs.forEach((partner, list) -> outlets.put(partner, new Outlet<>(this, partner, list)));
    ring = new Ring<>(script, state, this::newcomer);
    script.partners.forEach((partner, step) -> ring.add(partner, step, null));
  }

  Outlet<I, O, S> outlet(String partner) {
    return Ring.find(outlets, "list of inputs", partner);
  }

  private Outlet<I, O, S> newcomer(String partner) {
    Outlet<I, O, S> outlet = outlet(partner);
    if (outlet.isClosed()) {
      throw new KindException(partner + " cannot join again, as its outputs have ended");
    }
    return outlet;
  }

  void step() {
    if (broken != null) {
      throw broken;
    } else if (busy) {
      throw new KnotException(stepName());
    }
    Turn<I, O, S> turn;
    busy = true;
    try {
      turn = ring.attempt();
    } catch (KnotException knot) {
      throw knot.neededBy(stepName());
    } finally {
      busy = false;
    }
    try {
      ring.commit(turn);
    } catch (RuntimeException e) {
      broken = e;
      throw e;
    }
    if (hasEnded()) {
      outlets.values().forEach(Outlet::close);
    }
  }

  private String stepName() {
    return "the step of " + name + " for " + ring.present();
  }

  private boolean hasEnded() {
    return broken == null && (ring.done || ring.present == null);
  }

  /** Runs it to its end, and gives its last state. */
  S finish() {
    while (!hasEnded()) {
      step();
    }
    return ring.state;
  }
}
