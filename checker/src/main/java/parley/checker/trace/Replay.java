package parley.checker.trace;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import parley.kernel.Behaviour;
import parley.kernel.Compound;
import parley.kernel.Decision;
import parley.kernel.Diagnostic;
import parley.kernel.Effects;
import parley.kernel.Ending;
import parley.kernel.Input;
import parley.kernel.LimitException;
import parley.kernel.Scale;
import parley.kernel.Span;
import parley.kernel.Status;
import parley.kernel.Term;
import parley.kernel.steering.Explorable;
import parley.kernel.steering.Post;
import parley.kernel.steering.Restaged;

/** A protocol that makes the moves of a trace, and so needs no mind, input or clock to be run. */
public final class Replay extends Restaged {

  private final Story story;

  /** Takes a story of the protocol. */
  public Replay(Explorable protocol, Story story) {
    super(protocol);
    this.story = story;
  }

  @Override
  public List<Input> inputs() {
    return List.of();
  }

  @Override
  public List<Decision> decisions() {
    return List.of();
  }

  @Override
  public List<Decision> decisionsOf(int seat) {
    return List.of();
  }

  @Override
  public Behaviour start(Map<String, Term> inputs) {
    return new Performance();
  }

  private final class Performance implements Behaviour, Audience {
    private final Player player =
        new Player(protocol.model().start(story.trace().inputs()), cast().size(), this, null);
    private final Iterator<Step> steps = story.trace().steps().iterator();
    private final List<Consumer<Effects>> sends = new ArrayList<>();
    private boolean over;

    @Override
    public int advance(int quota, Effects effects) {
      Ending ending = null;
      if (steps.hasNext()) {
        player.play(steps.next());
      } else if (story.loop() == Trace.ENDS) {
        player.settle();
        ending = player.ending();
      } else {
        ending = story.ending();
      }
      try {
        sends.forEach(send -> send.accept(effects));
      } catch (LimitException e) {
        ending =
            Ending.of(
                Status.ERROR,
                new Diagnostic(Diagnostic.ERROR, null, String.valueOf(e.getMessage())));
      }
      sends.clear();
      if (ending != null) {
        over = true;
        effects.finish(ending);
      }
      return 1;
    }

    @Override
    public void sent(Post post, List<Integer> receivers, Span place) {
      Compound content = post.content();
      sends.add(effects -> {
        int later = receivers.size();
        for (int to : effects.sending(later) ? receivers : List.<Integer>of()) {
          effects.sent(
              post.sender(), to, content.name().asText(), content.args().asList(), --later);
        }
      });
    }

    @Override
    public boolean canMove() {
      return !over;
    }

    @Override
    public void answered(int ticket, Term value) {
      throw noTicket(ticket);
    }

    @Override
    public void declined(int ticket, String reason) {
      throw noTicket(ticket);
    }

    @Override
    public void timerFired(int ticket) {
      throw noTicket(ticket);
    }

    private static IllegalStateException noTicket(int ticket) {
      return new IllegalStateException("a replay opens no ticket, and " + ticket + " was settled");
    }

    @Override
    public Map<String, Term> results() {
      return player.stage().results();
    }

    @Override
    public List<Diagnostic> describe(String kind) {
      return player.stage().describe(kind);
    }

    @Override
    public void weigh(Scale scale) {
      // It has been played to its end once already, so it cannot run away.
    }
  }
}
