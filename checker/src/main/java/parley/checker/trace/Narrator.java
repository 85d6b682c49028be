package parley.checker.trace;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import parley.kernel.AgentName;
import parley.kernel.Cast;
import parley.kernel.Decision;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;
import parley.kernel.KindException;
import parley.kernel.Protocol;
import parley.kernel.Span;
import parley.kernel.Status;
import parley.kernel.Term;
import parley.kernel.steering.Cue;
import parley.kernel.steering.Model;
import parley.kernel.steering.Post;
import parley.kernel.steering.Steered;

/** Plays a trace to the letter, and notes what a reader needs to follow it. */
final class Narrator implements Audience {
  private record Delivery(int receiver, Post post) {}

  private final Protocol protocol;
  private final Model model;
  private final Cast cast;
  private final List<Event> events = new ArrayList<>();

  /** For the messages that lie in mailboxes, the indexes of their events. */
  private final Map<Delivery, ArrayDeque<Integer>> lying = new HashMap<>();

  private boolean overtakes;

  Narrator(Protocol protocol, Model model) {
    this.protocol = protocol;
    this.model = model;
    this.cast = protocol.cast();
  }

  Story tell(Trace trace) throws Story.Misfit {
    var player = new Player(model.start(trace.inputs()), cast.size(), this, null);
    int loop = Trace.ENDS;
    for (int i = 0; i < trace.steps().size(); i++) {
      loop = i == trace.loop() ? events.size() : loop;
      play(player, trace.steps().get(i), i);
    }
    if (loop != Trace.ENDS) {
      if (player.ending() != null) {
        throw new Story.Misfit(
            trace.steps().size(), "the conversation ends where it should repeat");
      }
      // The states may take a round to settle, in which a reader would see nothing new.
      while (loop > 0 && loop < events.size() && events.get(loop - 1).equals(events.getLast())) {
        events.removeLast();
        loop--;
      }
      Diagnostic fault = endless(loop, cast.agent(trace.steps().getLast().seat()), player.stage());
      List<Diagnostic> why = player.stage().whyEndless(Story.ENDLESS);
      return new Story(
          trace,
          events,
          loop,
          new Ending(Status.FAILED, 0, why.isEmpty() ? List.of(fault) : why),
          overtakes);
    }
    player.settle();
    if (!(player.ending() instanceof Ending ending)) {
      throw new Story.Misfit(trace.steps().size(), "the trace ends before the conversation does");
    }
    if (ending.unread() > 0) {
      markUnread();
    }
    return new Story(trace, events, loop, ending, overtakes);
  }

  private void play(Player player, Step step, int index) throws Story.Misfit {
    AgentName agent = cast.agent(step.seat());
    if (step.answer() instanceof Term answer && player.cue(step, step.kind()) instanceof Cue cue) {
      Decision decision = Objects.requireNonNull(cue.decision());
      try {
        if (!decision.type().admit(answer, protocol.vocabulary()).equals(answer)) {
          throw new KindException(answer, "of the type " + decision.type());
        }
      } catch (KindException e) {
        throw new Story.Misfit(
            index, agent + " is asked " + decision.name() + ", and " + e.getMessage());
      }
    }
    if (!player.play(step)) {
      throw new Story.Misfit(index, agent + " cannot make this move now");
    }
  }

  private Diagnostic endless(int loop, AgentName mover, Steered stage) {
    List<Event> round = events.subList(loop, events.size());
    AgentName agent = round.isEmpty() ? mover : round.getFirst().agent();
    Span place =
        round.isEmpty()
            ? stage.describe(Story.ENDLESS).stream()
                .filter(it -> agent.equals(it.agent()))
                .findFirst()
                .map(Diagnostic::place)
                .orElse(null)
            : round.getFirst().place();
    return new Diagnostic(
            Story.ENDLESS, place, "comes back here for ever, whatever any mind decides")
        .about(agent);
  }

  private void markUnread() {
    var unread = new TreeMap<Integer, TreeSet<Integer>>();
    lying.forEach((delivery, indexes) -> {
      if (!model.topic(delivery.post.content()).ignored()) {
        indexes.forEach(
            index -> unread.computeIfAbsent(index, _ -> new TreeSet<>()).add(delivery.receiver));
      }
    });
    unread.forEach((index, seats) -> {
      Event it = events.get(index);
      events.set(
          index, new Event(it.agent(), it.receivers(), it.text(), it.place(), names(seats), false));
    });
  }

  private List<AgentName> names(Collection<Integer> seats) {
    return seats.stream().map(cast::agent).toList();
  }

  @Override
  public void sent(Post post, List<Integer> receivers, Span place) {
    for (int receiver : receivers) {
      lying
          .computeIfAbsent(new Delivery(receiver, post), _ -> new ArrayDeque<>(1))
          .add(events.size());
    }
    events.add(
        new Event(cast.agent(post.sender()), names(receivers), post.content().brief(), place));
  }

  @Override
  public void took(int seat, Post post, boolean overtaking, Span place) {
    Objects.requireNonNull(lying.get(new Delivery(seat, post))).remove();
    if (overtaking) {
      overtakes = true;
      note(
          seat,
          place,
          () ->
              "takes "
                  + post.content().brief()
                  + " from "
                  + cast.agent(post.sender())
                  + ", which has overtaken another");
    }
  }

  @Override
  public void arrived(int seat, Post post) {
    int send = Objects.requireNonNull(lying.get(new Delivery(seat, post))).remove();
    String text = "receives " + post.content().brief() + " from " + cast.agent(post.sender());
    events.add(new Event(cast.agent(seat), List.of(), text, null, List.of(), false, send));
  }

  @Override
  public void note(int seat, Span place, Supplier<String> what) {
    events.add(new Event(cast.agent(seat), List.of(), what.get(), place));
  }

  @Override
  public void finished(int seat) {
    if (!events.isEmpty()
        && !events.getLast().isSend()
        && events.getLast().agent().equals(cast.agent(seat))) {
      Event last = events.removeLast();
      events.add(new Event(last.agent(), List.of(), last.text(), last.place(), List.of(), true));
    }
  }
}
