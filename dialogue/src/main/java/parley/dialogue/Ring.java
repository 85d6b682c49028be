package parley.dialogue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Notation;
import parley.kernel.Spelling;

/** The partners of a dialogue in their order, its state, and what a turn does to them. */
@SuppressWarnings("ReferenceEquality")
final class Ring<I, O, S> implements Partners<I> {
  /** How many steps in a row may read nothing and send nothing. */
  static final int IDLE = 1_000_000;

  S state;
  boolean done;

  /** The one whose turn it is. */
  @Nullable Seat<I, O, S> present;

  /** The turn may go to any other instead. */
  boolean open;

  private final Map<String, WideStep<I, O, S>> steps;
  private Function<String, @Nullable Step<I, O, S>> taught = _ -> null;
  private final Function<String, Seat<I, O, S>> newcomers;
  private final Map<String, Seat<I, O, S>> seats = new HashMap<>();

  /** Those that the present changes have removed, which may still be sent something. */
  private final SequencedMap<String, Seat<I, O, S>> removed = new LinkedHashMap<>();

  private @Nullable Seat<I, O, S> first;
  private int idle;

  Ring(Script<I, O, S> script, S state, Function<String, Seat<I, O, S>> newcomers) {
    this.steps = new HashMap<>(script.steps);
    this.state = Objects.requireNonNull(state, "the state is null");
    this.newcomers = newcomers;
  }

  /** Runs the present step, which changes nothing. */
  Turn<I, O, S> attempt() {
    Seat<I, O, S> seat = Objects.requireNonNull(present);
    if (seat.narrow == null || (seat.step instanceof Reading<?, ?, ?> && seat.inputs.isEmpty())) {
      return given(Objects.requireNonNull(seat.step).take(seat.inputs, state, this));
    } else if (seat.narrow instanceof Forward<?, ?>) {
      // A call site of its own lets the commonest step be inlined.
      return seat.narrow.take(seat.inputs, state);
    }
    return given(seat.narrow.take(seat.inputs, state));
  }

  private static <T> T given(@Nullable T turn) {
    return Objects.requireNonNull(turn, "a step has given null");
  }

  /** Carries out what the present step has given. */
  void commit(Turn<I, O, S> turn) {
    Seat<I, O, S> seat = Objects.requireNonNull(present);
    boolean plain = turn.changes().isEmpty();
    // A step that puts off even looking at its inputs has read nothing.
    if ((turn.unused() != seat.inputs && seat.inputs.pending == null)
        || !turn.outputs().isKnownEmpty()
        || !(plain || isIdle(turn))) {
      idle = 0;
    } else if (++idle > IDLE) {
      throw new LimitException(
          "the steps for "
              + Notation.clip(Notation.commas(names()), 200)
              + " have read nothing and sent nothing for longer than the limit of "
              + Notation.count(IDLE, "turn"));
    }
    seat.keep(turn.unused());
    state = turn.state();
    done = turn.done();
    open = false;
    if (plain) {
      present = seat.next;
      seat.next.send(turn.outputs());
    } else {
      change(turn.changes(), turn.outputs(), seat);
    }
  }

  private boolean isIdle(Turn<I, O, S> turn) {
    return turn.changes().stream()
        .allMatch(it ->
            it.outputs.isKnownEmpty()
                && (it.kind != Change.Kind.LEAVE || it.unused == unused(it.names.getFirst())));
  }

  /** Makes changes between two turns. */
  void change(List<Change<I, O>> changes) {
    change(changes, LazyList.empty(), null);
  }

  private void change(
      List<Change<I, O>> changes, LazyList<O> outputs, @Nullable Seat<I, O, S> taker) {
    try {
      Seat<I, O, S> chosen = null;
      for (Change<I, O> change : changes) {
        List<String> names = change.names;
        switch (change.kind) {
          case ADD -> {
            if (removed.containsKey(names.getFirst())) {
              throw new KindException(names.getFirst() + " cannot leave and join in one turn");
            }
            add(names.getFirst(), names.get(1), names.size() > 2 ? seat(names.get(2)) : null);
          }
          case REMOVE -> removed.put(names.getFirst(), remove(seat(names.getFirst())));
          case ORDER -> order(names);
          case REPLACE -> assign(seat(names.getFirst()), names.get(1));
          case LEAVE -> seat(names.getFirst()).keep(change.unused);
          case THEN -> {
            open = names.isEmpty();
            chosen = open ? null : seat(names.getFirst());
          }
          case SEND, BROADCAST -> {}
        }
      }
      if (taker != null) {
        present = after(taker);
        (present == null ? taker : present).send(outputs);
      }
      present = chosen != null && chosen.seated ? chosen : present;
      changes.forEach(this::send);
    } finally {
      done |= first == null && !open;
      while (!removed.isEmpty()) {
        Objects.requireNonNull(removed.pollFirstEntry()).getValue().close();
      }
    }
  }

  private void send(Change<I, O> change) {
    if (change.kind == Change.Kind.SEND) {
      String name = change.names.getFirst();
      (removed.containsKey(name) ? removed.get(name) : seat(name)).send(change.outputs);
    } else if (change.kind == Change.Kind.BROADCAST) {
      Set<String> except = Set.copyOf(change.names);
      seats().stream()
          .filter(seat -> !except.contains(seat.partner))
          .forEach(seat -> seat.send(change.outputs));
    }
  }

  /** Seats a partner after another, or at the end. */
  void add(String partner, String step, @Nullable Seat<I, O, S> before) {
    if (has(partner)) {
      throw new KindException("there is a partner named " + partner + " already");
    } else if (seats.size() == Limits.CAST) {
      throw new LimitException(
          "there are more partners than the limit of " + Limits.show(Limits.CAST));
    }
    step(step);
    Seat<I, O, S> seat = newcomers.apply(partner);
    assign(seat, step);
    seat.seated = true;
    seats.put(partner, seat);
    if (first == null) {
      first = seat;
      present = seat;
    } else {
      link(seat, before == null ? first.previous : before);
    }
  }

  private void link(Seat<I, O, S> seat, Seat<I, O, S> before) {
    seat.previous = before;
    seat.next = before.next;
    before.next.previous = seat;
    before.next = seat;
  }

  private Seat<I, O, S> remove(Seat<I, O, S> seat) {
    seats.remove(seat.partner);
    seat.seated = false;
    seat.previous.next = seat.next;
    seat.next.previous = seat.previous;
    Seat<I, O, S> following = seat.next == seat ? null : seat.next;
    first = first == seat ? following : first;
    present = present == seat ? following : present;
    return seat;
  }

  /** The next in the order. One that has been removed has passed the turn on already. */
  private @Nullable Seat<I, O, S> after(Seat<I, O, S> seat) {
    return seat.seated ? seat.next : present;
  }

  private void order(List<String> names) {
    List<Seat<I, O, S>> all = names.stream().map(this::seat).toList();
    if (all.size() != seats.size() || Set.copyOf(names).size() != all.size()) {
      throw new KindException(
          "an order must name each partner once: " + Notation.clip(Notation.commas(names()), 200));
    }
    for (int i = 0; i < all.size(); i++) {
      all.get(i).next = all.get((i + 1) % all.size());
      all.get(i).next.previous = all.get(i);
    }
    first = all.isEmpty() ? null : all.getFirst();
  }

  /** Lets other steps win over those of their names. */
  void overrule(Function<String, @Nullable Step<I, O, S>> others) {
    taught = others;
    seats().forEach(seat -> assign(seat, seat.stepName));
  }

  private void assign(Seat<I, O, S> seat, String step) {
    seat.step = step(step);
    seat.stepName = step;
    seat.narrow =
        switch (seat.step) {
          case Reading<I, O, S>(Step<I, O, S> inner) -> inner;
          case Step<I, O, S> plain -> plain;
          default -> null;
        };
  }

  WideStep<I, O, S> step(String name) {
    return taught.apply(name) instanceof Step<I, O, S> step ? step : find(steps, "step", name);
  }

  Seat<I, O, S> seat(String name) {
    return find(seats, "partner", name);
  }

  static <T> T find(Map<String, T> all, String kind, String name) {
    T found = all.get(name);
    if (found == null) {
      String hint = Spelling.suggestOrList(name, all.keySet().stream().sorted().toList());
      throw new KindException(
          "there is no " + kind + " named " + name + (hint == null ? "" : "; " + hint));
    }
    return found;
  }

  List<Seat<I, O, S>> seats() {
    var all = new ArrayList<Seat<I, O, S>>();
    for (Seat<I, O, S> seat = first; seat != null && all.size() < seats.size(); seat = seat.next) {
      all.add(seat);
    }
    return all;
  }

  @Override
  public String present() {
    return Objects.requireNonNull(present).partner;
  }

  @Override
  public List<String> names() {
    return seats().stream().map(seat -> seat.partner).toList();
  }

  @Override
  public boolean has(String name) {
    return seats.containsKey(name);
  }

  @Override
  public LazyList<I> unused(String name) {
    return seat(name).inputs;
  }
}
