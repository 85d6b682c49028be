package parley.checker.guard;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Behaviour;
import parley.kernel.Cast;
import parley.kernel.Compound;
import parley.kernel.Decision;
import parley.kernel.Diagnostic;
import parley.kernel.Effects;
import parley.kernel.Ending;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.ListTerm;
import parley.kernel.Scale;
import parley.kernel.Status;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Text;
import parley.kernel.steering.Open;
import parley.kernel.steering.Post;

/** One conversation of a {@link Guarded} protocol. The ticket of an outside agent is its seat. */
final class GuardedRun implements Behaviour {
  private record Attempt(int seat, @Nullable Term message) {}

  private final Open open;
  private final Map<Integer, Guard> guards;
  private final Decision move;
  private final Cast cast;
  private final Queue<Attempt> attempts = new ArrayDeque<>();

  /** Why each agent that has gone did. */
  private final Map<Integer, String> gone = new TreeMap<>();

  private boolean stirred = true;

  GuardedRun(Open open, Map<Integer, Guard> guards, Decision move, Cast cast) {
    this.open = open;
    this.guards = guards;
    this.move = move;
    this.cast = cast;
    guards.keySet().forEach(seat -> attempts.add(new Attempt(seat, null)));
  }

  @Override
  public int advance(int quota, Effects effects) {
    stirred = false;
    Ending ending = null;
    try {
      while (ending == null && attempts.poll() instanceof Attempt attempt) {
        ending = judge(attempt, effects);
      }
    } catch (LimitException e) {
      ending =
          Ending.of(
              Status.ERROR, new Diagnostic(Diagnostic.ERROR, null, String.valueOf(e.getMessage())));
    }
    ending = ending != null ? ending : open.advance(quota, effects);
    ending = ending != null ? ending : review();
    if (ending != null) {
      effects.finish(ending);
    }
    return open.inside().canMove() ? quota : 1;
  }

  private @Nullable Ending judge(Attempt attempt, Effects effects) {
    Guard guard = Objects.requireNonNull(guards.get(attempt.seat));
    Offer offer = null;
    String refusal = "";
    try {
      offer = attempt.message == null ? null : take(attempt.message.asList(), guard);
    } catch (KindException e) {
      refusal = String.valueOf(e.getMessage());
    }
    effects.ask(attempt.seat, attempt.seat, move, List.of(new Text(refusal)), move.place());
    return offer == null
        ? null
        : open.send(new Post(attempt.seat, offer.content()), offer.receivers(), effects);
  }

  private static @Nullable Offer take(List<Term> message, Guard guard) {
    if (message.isEmpty()) {
      guard.finish();
      return null;
    }
    return guard.send(
        message.getFirst().asText(),
        switch (message.getLast()) {
          case Compound content -> content;
          case Symbol name -> new Compound(name, ListTerm.EMPTY);
          case Term other ->
              throw guard.refusal("has sent " + other.brief() + ", which has no performative");
        });
  }

  private @Nullable Ending review() {
    boolean awaited = false;
    for (var each : guards.entrySet()) {
      Guard guard = each.getValue();
      guard.arrived(open.collect(each.getKey()));
      if (guard.failure() instanceof Ending failure) {
        return failure;
      } else if (gone.get(each.getKey()) instanceof String why) {
        if (!guard.mayHaveFinished() && !guard.mayIdle()) {
          return Ending.of(
              Status.ERROR,
              new Diagnostic(Diagnostic.ERROR, null, "has not finished, and " + why)
                  .about(cast.agent(each.getKey())));
        }
      } else {
        awaited |= guard.maySend();
      }
    }
    boolean over = open.hasFinished() && guards.values().stream().allMatch(Guard::mayHaveFinished);
    if ((awaited && !over) || !(open.standstill() instanceof Ending ending)) {
      return null;
    }
    Optional<Guard> idler = guards.values().stream().filter(Guard::mayIdle).findFirst();
    if (idler.isPresent()) {
      idler.get().idle();
      stirred = true;
      return null;
    }
    List<Diagnostic> waiting = outside("stuck");
    return waiting.isEmpty()
        ? ending
        : new Ending(
            Status.STUCK,
            ending.unread(),
            Stream.concat(waiting.stream(), ending.diagnostics().stream()).toList());
  }

  private List<Diagnostic> outside(String kind) {
    return guards.values().stream()
        .flatMap(guard -> guard.describe(kind).stream())
        .limit(Limits.REPORTED)
        .toList();
  }

  @Override
  public boolean canMove() {
    return stirred || open.inside().canMove();
  }

  @Override
  public void answered(int ticket, Term value) {
    stirred = true;
    if (guards.containsKey(ticket)) {
      attempts.add(new Attempt(ticket, value));
    } else {
      open.inside().answered(ticket, value);
    }
  }

  @Override
  public void declined(int ticket, String reason) {
    stirred = true;
    if (guards.containsKey(ticket)) {
      gone.put(ticket, reason);
    } else {
      open.inside().declined(ticket, reason);
    }
  }

  @Override
  public void timerFired(int ticket) {
    open.inside().timerFired(ticket);
  }

  @Override
  public Map<String, Term> results() {
    var results = new TreeMap<String, Term>();
    guards.values().forEach(guard -> results.putAll(guard.results()));
    results.putAll(open.inside().results());
    return results;
  }

  @Override
  public List<Diagnostic> describe(String kind) {
    return Stream.concat(outside(kind).stream(), open.inside().describe(kind).stream()).toList();
  }

  @Override
  public void weigh(Scale scale) {
    open.inside().weigh(scale);
  }
}
