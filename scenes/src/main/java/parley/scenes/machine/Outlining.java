package parley.scenes.machine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import parley.kernel.Outline;
import parley.kernel.RoleName;
import parley.kernel.Span;
import parley.kernel.Term;

/** Reads a state diagram off the instructions: straight stretches become the labels of edges. */
public final class Outlining {
  /** What a node stands for, where that is not an instruction. */
  private record Place(Outline.Shape shape, Object of) {}

  private final Flow flow;
  private final Alternatives alternatives;
  private final Seat seat;
  private final List<Outline.Node> nodes = new ArrayList<>();
  private final Set<Outline.Edge> edges = new LinkedHashSet<>();
  private final Map<Object, Integer> numbers = new HashMap<>();
  private final ArrayDeque<Runnable> pending = new ArrayDeque<>();

  /** By the first instruction of each wait, its last, and its timeout as written. */
  private final Map<Instruction, Park> parks = new HashMap<>();

  private final Map<Instruction, String> durations = new HashMap<>();

  /** The first instructions of the clauses that are called, and those that several ways lead to. */
  private final Set<Instruction> called = new HashSet<>();

  private final Set<Instruction> meetings = new HashSet<>();

  private Outlining(Flow flow, Alternatives alternatives, Seat seat) {
    this.flow = flow;
    this.alternatives = alternatives;
    this.seat = seat;
    var entered = new HashSet<Instruction>();
    for (Instruction at : flow.all) {
      if (at instanceof Park park) {
        parks.put(Objects.requireNonNull(park.next), park);
      } else if (at instanceof SetDeadline it) {
        durations.put(shown(it), (it.when.constant() == null ? "until " : "") + oneLine(it.span));
      } else if (at instanceof Call call) {
        call.targets.entries().forEach(entry -> called.add(shown(entry)));
      } else if (at.next != null && isShown(at) && !entered.add(shown(at.next))) {
        meetings.add(shown(at.next));
      }
    }
  }

  /** A diagram for each role, and one more for each agent who has clauses of its own. */
  public static List<Outline> of(Program program) {
    var flow = new Flow(program);
    var alternatives = new Alternatives(flow);
    var named = new HashSet<Integer>();
    program.clauses.forEach(clause -> named.add(clause.seat));
    var alike = new LinkedHashMap<Term, Seat>();
    for (Seat seat : program.seats) {
      alike.putIfAbsent(named.contains(seat.index()) ? seat.name() : seat.role(), seat);
    }
    var outlines = new ArrayList<Outline>();
    alike.forEach((who, seat) -> {
      boolean alone = program.cast.members(seat.role()).size() == 1;
      outlines.add(
          new Outlining(flow, alternatives, seat)
              .outline(seat.role() + (alone || who instanceof RoleName ? "" : " " + who)));
    });
    return outlines;
  }

  private Outline outline(String title) {
    node(seat, Outline.Shape.START, "", start -> follow(start, List.of(), seat.start().entry));
    while (!pending.isEmpty()) {
      pending.remove().run();
    }
    return new Outline(seat.role(), title, nodes, List.copyOf(edges));
  }

  /** The number of a node. If it is new, the edges that leave it are made later. */
  private int node(Object key, Outline.Shape shape, String label, IntConsumer leave) {
    return numbers.computeIfAbsent(
        key,
        _ -> {
          int number = nodes.size();
          nodes.add(new Outline.Node(shape, label));
          pending.add(() -> leave.accept(number));
          return number;
        });
  }

  private int node(Instruction at) {
    String label = called.contains(at) ? parameters(flow.clause(at)) : "";
    Outline.Shape shape =
        at instanceof Attempt
            ? Outline.Shape.WAIT
            : called.contains(at)
                ? Outline.Shape.CLAUSE
                : at instanceof Fork ? Outline.Shape.FORK : Outline.Shape.CHOICE;
    return node(at, shape, label, number -> leave(number, at));
  }

  private static String parameters(Clause clause) {
    String head = oneLine(clause.head).replaceFirst("\\)\\s*=?$", "");
    String[] parts = head.split(",", 3);
    return "agent(" + (parts.length < 3 ? "" : parts[2].strip()) + ")";
  }

  /** Makes the edges that leave the node of an instruction. */
  private void leave(int from, Instruction at) {
    switch (at) {
      case Attempt _ -> {
        choose(from, shown(at.next), false);
        if (parks.get(at) instanceof Park park && (park.idle || park.deadline != Park.NONE)) {
          follow(
              from,
              List.of("timeout " + (park.idle ? "when idle" : durations.get(at))),
              park.onFail);
        }
      }
      case Fork fork ->
          fork.entries()
              .forEach(entry ->
                  follow(
                      from,
                      fork instanceof ParallelFor ? List.of("for each element") : List.of(),
                      entry));
      case NextElement _ -> {
        follow(from, List.of("next element"), at.next);
        follow(from, List.of("no more"), at.onFail);
      }
      default -> choose(from, at, true);
    }
  }

  /** Makes an edge for each alternative of an {@code or}, all from the same node. */
  private void choose(int from, Instruction first, boolean own) {
    Instruction at = first;
    for (; alternatives.mayFail(at) && !(at instanceof Fork); at = shown(at.onFail)) {
      if (!(at instanceof Compute compute && compute.builtin == Builtin.FAIL)) {
        pass(from, new ArrayList<>(), at);
      }
    }
    if (at.equals(first) && own) {
      pass(from, new ArrayList<>(), at);
    } else if (!(at instanceof Park park && Objects.equals(numbers.get(park.next), from))) {
      follow(from, at.equals(first) ? List.of() : List.of("else"), at);
    }
  }

  /** Follows a straight stretch up to the next node. */
  private void follow(int from, List<String> said, @Nullable Instruction start) {
    var label = new ArrayList<>(said);
    Instruction at = shown(start);
    for (;
        !needsNode(at) && !(at instanceof Call || at instanceof Exit || at instanceof Park);
        at = shown(at.next)) {
      label.addAll(words(at));
    }
    if (needsNode(at)) {
      edges.add(new Outline.Edge(from, node(at), label));
    } else {
      pass(from, label, at);
    }
  }

  private boolean needsNode(Instruction at) {
    return called.contains(at)
        || at instanceof Attempt
        || at instanceof Fork
        || at instanceof NextElement
        || alternatives.mayFail(at)
        || (meetings.contains(at)
            && !(at instanceof Exit || at instanceof Call || at instanceof Park));
  }

  /** Takes an edge on through an instruction that offers no choice. */
  private void pass(int from, List<String> label, Instruction at) {
    switch (at) {
      case Park park ->
          edges.add(new Outline.Edge(from, node(Objects.requireNonNull(park.next)), label));
      case Exit exit -> exit(from, label, exit);
      case Call call -> {
        List<Integer> targets =
            call.targets.clauses().stream()
                .filter(clause -> clause.seat == Clause.ANYONE || clause.seat == seat.index())
                .map(clause -> node(shown(clause.entry)))
                .toList();
        boolean last = shown(call.next) instanceof Exit && flow.side(call) == null;
        if (call.isJump() || (last && !alternatives.mayFail(call))) {
          int to =
              targets.size() == 1
                  ? targets.getFirst()
                  : node(
                      targets,
                      Outline.Shape.CHOICE,
                      "",
                      match ->
                          targets.forEach(
                              target -> edges.add(new Outline.Edge(match, target, List.of()))));
          edges.add(new Outline.Edge(from, to, label));
        } else {
          label.add("do " + oneLine(call.span));
          follow(from, label, call.next);
        }
      }
      default -> {
        label.addAll(words(at));
        follow(from, label, at.next);
      }
    }
  }

  private void exit(int from, List<String> label, Exit exit) {
    if (flow.side(exit) instanceof Flow.Side(Fork fork, int _)) {
      label.addAll(exit.succeeded ? List.of() : List.of("fail"));
      int join =
          node(
              new Place(Outline.Shape.FORK, fork),
              Outline.Shape.FORK,
              "",
              number -> leaveJoin(number, fork));
      edges.add(new Outline.Edge(from, join, label));
      return;
    }
    Clause clause = flow.clause(exit);
    boolean caught = alternatives.isGuarded(clause);
    Outline.Shape shape =
        exit.succeeded ? Outline.Shape.END : caught ? Outline.Shape.CLAUSE : Outline.Shape.FAILURE;
    String words = exit.succeeded ? "" : caught ? "fails back to its caller" : "fails";
    edges.add(new Outline.Edge(from, node(new Place(shape, clause), shape, words, _ -> {}), label));
  }

  private void leaveJoin(int join, Fork fork) {
    follow(join, List.of(), fork.next);
    if (alternatives.mayFail(fork)) {
      follow(join, List.of("if a branch failed"), fork.onFail);
    }
  }

  /** The first instruction from here on that a reader needs to see. */
  private Instruction shown(@Nullable Instruction start) {
    Instruction at = Objects.requireNonNull(start);
    while (!isShown(at)) {
      at = Objects.requireNonNull(at.next);
    }
    return at;
  }

  private boolean isShown(Instruction at) {
    return switch (at) {
      case Copy _, Assign _, ReadInput _, SetDeadline _ -> false;
      case Attempt attempt -> attempt.begins;
      case Compute compute -> compute.builtin == Builtin.RESULT || alternatives.mayFail(at);
      default -> true;
    };
  }

  private List<String> words(Instruction at) {
    return List.of(
        switch (at) {
          case Send it ->
              "send "
                  + it.channel.around(it.body.written())
                  + " to "
                  + address(it.name, it.role, "every ");
          case Receive it ->
              "receive "
                  + it.channel.around(it.body.written())
                  + " from "
                  + address(it.name, it.role, "any ");
          case Ask _ -> "decide " + oneLine(at.span);
          default -> (alternatives.mayFail(at) ? "if " : "") + oneLine(at.span);
        });
  }

  private static String address(Template name, Template role, String quantifier) {
    return !name.isWildcard()
        ? name.written()
        : quantifier + (role.isWildcard() ? "agent" : role.written());
  }

  private static String oneLine(Span span) {
    return span.text().replaceAll("\\s+", " ");
  }
}
