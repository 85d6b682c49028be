package parley.scenes.machine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumSet;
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
  private static final Set<Builtin> TESTS =
      EnumSet.of(
          Builtin.LT, Builtin.LE, Builtin.GT, Builtin.GE, Builtin.EQ, Builtin.NE, Builtin.CONTAINS);
  private static final Set<Builtin> PARTIAL =
      EnumSet.of(
          Builtin.DIV,
          Builtin.MOD,
          Builtin.NTH,
          Builtin.FIRST,
          Builtin.LAST,
          Builtin.REST,
          Builtin.GET,
          Builtin.NUMBER);

  /** What a node stands for, where that is not an instruction. */
  private record Place(Outline.Shape shape, Object of) {}

  private final Flow flow;
  private final Seat seat;
  private final List<Outline.Node> nodes = new ArrayList<>();
  private final Set<Outline.Edge> edges = new LinkedHashSet<>();
  private final Map<Object, Integer> numbers = new HashMap<>();
  private final ArrayDeque<Runnable> pending = new ArrayDeque<>();
  private final Map<Instruction, Park> parks = new HashMap<>();

  /** The first instructions of the clauses that are called, and those that several ways lead to. */
  private final Set<Instruction> called = new HashSet<>();

  private final Set<Instruction> meetings = new HashSet<>();

  private Outlining(Flow flow, Seat seat) {
    this.flow = flow;
    this.seat = seat;
    var entered = new HashSet<Instruction>();
    for (Instruction at : flow.all) {
      if (at instanceof Park park) {
        parks.put(Objects.requireNonNull(park.next), park);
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
          new Outlining(flow, seat)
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
          follow(from, List.of(park.idle ? "timeout when idle" : "timeout"), park.onFail);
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
    for (; mayFail(at) && (own || !called.contains(at)); at = shown(at.onFail)) {
      if (!(at instanceof Compute compute && compute.builtin == Builtin.FAIL)) {
        follow(from, words(at), at.next);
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
        || mayFail(at)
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
        if (call.isJump() || (shown(call.next) instanceof Exit && flow.side(call) == null)) {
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
    if (!(flow.side(exit) instanceof Flow.Side(Fork fork, int _))) {
      Outline.Shape shape = exit.succeeded ? Outline.Shape.END : Outline.Shape.FAILURE;
      edges.add(
          new Outline.Edge(
              from,
              node(
                  new Place(shape, flow.clause(exit)),
                  shape,
                  exit.succeeded ? "" : "fails",
                  _ -> {}),
              label));
    } else if (exit.succeeded) {
      Outline.Shape shape = Outline.Shape.FORK;
      edges.add(
          new Outline.Edge(
              from,
              node(new Place(shape, fork), shape, "", join -> follow(join, List.of(), fork.next)),
              label));
    } else {
      follow(from, label, fork.onFail);
    }
  }

  /** The first instruction from here on that a reader needs to see. */
  private static Instruction shown(@Nullable Instruction start) {
    Instruction at = Objects.requireNonNull(start);
    while (!isShown(at)) {
      at = Objects.requireNonNull(at.next);
    }
    return at;
  }

  private static boolean isShown(Instruction at) {
    return switch (at) {
      case Copy _, Assign _, ReadInput _, SetDeadline _ -> false;
      case Attempt attempt -> attempt.begins;
      case Compute compute -> compute.builtin == Builtin.RESULT || mayFail(at);
      default -> true;
    };
  }

  /** Whether it is meant to fail at times. A send, or a part that nothing guards, is not. */
  private static boolean mayFail(Instruction at) {
    return switch (at) {
      case Receive _ -> true;
      case Ask ask -> ask.decision.mayFail() || ask.decision.hasDeadline();
      case Compute it ->
          TESTS.contains(it.builtin)
              || it.builtin == Builtin.FAIL
              || (PARTIAL.contains(it.builtin)
                  && !(it.onFail instanceof Exit exit && !exit.succeeded));
      default -> false;
    };
  }

  private static List<String> words(Instruction at) {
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
          default -> (mayFail(at) ? "if " : "") + oneLine(at.span);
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
