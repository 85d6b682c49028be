package parley.scenes.machine;

import java.util.ArrayList;
import java.util.List;
import parley.kernel.Decision;
import parley.kernel.Effects;
import parley.kernel.Ending;
import parley.kernel.Span;
import parley.kernel.Term;

/** The world of a steered stage: no clock runs, and questions and timers are settled by cues. */
final class Timeless implements Effects {
  /** The seats that have been sent to. */
  final List<Integer> receivers = new ArrayList<>();

  @Override
  public boolean sending(long messages) {
    return true;
  }

  @Override
  public long unwatchedMessages() {
    return 0;
  }

  @Override
  public void sent(int from, int to, String performative, List<Term> args, int later) {
    receivers.add(to);
  }

  @Override
  public void ask(int ticket, int seat, Decision decision, List<Term> args, Span place) {}

  @Override
  public long now() {
    return 0;
  }

  @Override
  public long after(long millis) {
    return millis;
  }

  @Override
  public void setTimer(int ticket, long at) {}

  @Override
  public void cancelTimer(int ticket) {}

  @Override
  public void finish(Ending ending) {
    throw new IllegalStateException("a steered stage never advances by itself");
  }
}
