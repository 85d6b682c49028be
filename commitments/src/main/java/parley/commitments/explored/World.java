package parley.commitments.explored;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.commitments.rules.Act;
import parley.commitments.rules.Action;
import parley.commitments.rules.Rules;
import parley.kernel.Bool;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;
import parley.kernel.Int;
import parley.kernel.ListTerm;
import parley.kernel.Status;
import parley.kernel.Term;
import parley.kernel.steering.Cue;
import parley.kernel.steering.Director;
import parley.kernel.steering.Post;
import parley.kernel.steering.Steered;

/**
 * A whole conversation of a machine, which makes the moves that it is told to. Whether it may end
 * depends on every copy, so the search sees all of it as the state of the first seat, and each move
 * as a strand of that. Minds are taken to act for as long as they can, or to stop where nothing is
 * owed.
 */
final class World implements Steered {
  /**
   * How many acts of one role may be on their way, beyond one for each action that the machine has.
   */
  static final int SPARE = 4;

  private sealed interface Move {}

  private record Perform(Act act) implements Move {}

  private record Receive(int from, int to) implements Move {}

  private record End(Ending ending) implements Move {}

  private final Atlas atlas;
  private final Rules rules;
  private final boolean free;

  /** Whether every act is received before another is performed. */
  private final boolean prompt;

  /** Whether a reader follows it. The search would take what is sent for mail. */
  private final boolean narrated;

  /** One for each role, or one for all. */
  private final Atlas.Point[] copies;

  private final Traffic traffic;
  private int last = -1;
  private @Nullable List<Move> moves;
  private @Nullable Ending ending;

  /** Starts from a saved state, or from the first if that is null. */
  World(Atlas atlas, boolean prompt, @Nullable Term saved) {
    this.atlas = atlas;
    this.rules = atlas.rules;
    this.free = rules.turns() == Rules.Turns.FREE;
    this.prompt = prompt;
    this.narrated = saved == null;
    this.copies = new Atlas.Point[free ? rules.roles().size() : 1];
    if (saved == null) {
      Arrays.fill(copies, atlas.first());
      traffic = new Traffic(copies.length);
      return;
    }
    Iterator<Term> numbers = saved.asList().iterator();
    IntSupplier in = () -> (int) numbers.next().asLong();
    last = in.getAsInt();
    Arrays.setAll(copies, _ -> atlas.point(in.getAsInt()));
    traffic = new Traffic(copies.length, in);
  }

  @Override
  public Term save(int seat) {
    var numbers = new ArrayList<Term>();
    if (seat == 0) {
      numbers.add(Int.of(last));
      Stream.of(copies).forEach(copy -> numbers.add(Int.of(copy.number)));
      traffic.write(number -> numbers.add(Int.of(number)));
    }
    return ListTerm.copyOf(numbers);
  }

  private static boolean isBreach(Act act) {
    return act.action().name().equals(Action.BREACH);
  }

  private List<Move> moves() {
    if (moves != null) {
      return moves;
    }
    moves = new ArrayList<>();
    if (ending != null || (traffic.isEmpty() && diverged() != null)) {
      return moves;
    }
    for (int to = 0; to < copies.length; to++) {
      for (int from = 0; from < copies.length; from++) {
        if (traffic.next(from, to) >= 0) {
          moves.add(new Receive(from, to));
          if (prompt) {
            return moves;
          }
        }
      }
    }
    for (int copy = 0; copy < copies.length; copy++) {
      for (Act act : copies[copy].enabled) {
        int role = act.action().role();
        if (free ? role == copy : role != last || isBreach(act)) {
          moves.add(
              traffic.backlog(copy) < rules.actions().size() + SPARE
                  ? new Perform(act)
                  : new End(flooded(act)));
        }
      }
    }
    if (!moves.isEmpty() && traffic.isEmpty() && copies[0].debts.isEmpty()) {
      moves.add(new End(Ending.DONE));
    }
    return moves;
  }

  private Ending flooded(Act act) {
    return Ending.of(
        Status.ERROR,
        new Diagnostic(
                Diagnostic.ERROR,
                act.action().place(),
                "can act again and again before anyone hears of it, so the runs have no bound")
            .hint("with `turns ordered`, each action is heard before the next")
            .about(rules.agent(act.action().role())));
  }

  private @Nullable Ending diverged() {
    return rules.diverged(Stream.of(copies).map(it -> it.facts).toList());
  }

  @Override
  public List<Cue> cues(int seat) {
    return IntStream.range(0, seat == 0 ? moves().size() : 0).mapToObj(this::cue).toList();
  }

  private Cue cue(int number) {
    return new Cue(
        0,
        number,
        moves().get(number) instanceof Perform(Act act) && isBreach(act)
            ? Cue.Kind.TIMEOUT
            : Cue.Kind.RUN,
        null);
  }

  @Override
  public @Nullable Cue cue(int seat, int strand, Cue.Kind kind) {
    return seat == 0 && strand < moves().size() && cue(strand).kind() == kind ? cue(strand) : null;
  }

  @Override
  public Pause move(Cue cue, @Nullable Term answer, Director director) {
    Move move = moves().get(cue.strand());
    moves = null;
    switch (move) {
      case Perform(Act act) -> perform(act, director);
      case Receive(int from, int to) -> receive(from, to, director);
      case End end -> ending = end.ending;
    }
    return ending == null ? Pause.FREE : Pause.ENDED;
  }

  private void perform(Act act, Director director) {
    int role = act.action().role();
    int copy = free ? role : 0;
    director.reached(act.action().index());
    copies[copy] = copies[copy].after(act);
    traffic.send(copy, atlas.number(act));
    last = rules.usesTurn(act) ? role : last;
    List<Integer> others =
        IntStream.range(0, narrated ? rules.roles().size() : 0)
            .filter(seat -> seat != role)
            .boxed()
            .toList();
    if (!others.isEmpty()) {
      director.sent(new Post(role, act.message()), others, act.action().place());
    } else if (narrated) {
      director.note(act.action().place(), () -> "performs " + act.message().brief());
    }
  }

  private void receive(int from, int to, Director director) {
    Act act = atlas.act(traffic.next(from, to));
    traffic.receive(from, to);
    director.arrived(to, new Post(from, act.message()));
    if (copies[to].allows(act)) {
      copies[to] = copies[to].after(act);
    } else {
      ending = rules.refused(to, act, copies[to].facts);
    }
  }

  @Override
  public boolean hasNoRival(
      int seat, int strand, List<Post> taken, @Nullable Post sent, List<Integer> receivers) {
    return false;
  }

  @Override
  public Ending ending() {
    if (ending != null) {
      return ending;
    } else if (diverged() instanceof Ending diverged) {
      return diverged;
    }
    boolean outOfTurn = copies[0].enabled.stream().anyMatch(act -> act.action().role() == last);
    String why =
        outOfTurn
            ? ", and only " + rules.agent(last) + " could act, whose turn it is not"
            : ", and nobody can act";
    return copies[0].debts.isEmpty()
        ? Ending.DONE
        : new Ending(Status.STUCK, 0, rules.debts(copies[0].debts, "stuck", why));
  }

  @Override
  public Map<String, Term> results() {
    return Map.of("goal", Bool.of(copies[0].meetsGoal));
  }

  @Override
  public List<Diagnostic> describe(String kind) {
    return rules.debts(copies[0].debts, kind, "");
  }

  @Override
  public List<Diagnostic> whyEndless(String kind) {
    return rules.debts(copies[0].debts, kind, ", and actions go on for ever with something owed");
  }
}
