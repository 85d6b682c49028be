package parley.checker.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parley.checker.values.Facts;
import parley.checker.values.Reasoner;
import parley.kernel.AgentName;
import parley.kernel.Compound;
import parley.kernel.Term;
import parley.kernel.steering.Model;
import parley.kernel.steering.Post;
import parley.kernel.steering.Topic;

/**
 * All that the threads of one search share: the pieces and parts that states are made of. A state
 * is the id of each seat's part, then that of the guards, then that of the facts about unknowns.
 */
final class Space {
  /** An agent's state counts toward {@link Limit#VALUES} once more for each so much weight. */
  private static final int HEAVY = 1024;

  /** And any piece once for each so many pairs of unknowns, which are slow to reason about. */
  private static final int OPEN = 256;

  /** About how many bytes a piece, a part, a move or an entry of a cache takes. */
  private static final int OBJECT = 160;

  /** The empty set of seats, which nothing may change. */
  static final BitSet NOBODY = new BitSet(0);

  final Task task;
  final Strategy strategy;
  final Model model;
  final Reasoner reasoner;
  final int seats;
  final int guardsAt;
  final int factsAt;
  final int width;
  final long mostChoices;

  /** By seat, the index of its group of interchangeable seats, or -1. */
  final int[] groupOf;

  final Piece noFacts;

  /** Whether any piece has an unknown. Until one does, states need no tidying of those. */
  volatile boolean hasUnknowns;

  /** The seats that a move has told from the rest of their group. */
  final Set<Integer> singledOut = ConcurrentHashMap.newKeySet();

  private final Interner<Piece> pieces = new Interner<>();

  /** Each seat numbers its own parts, which keeps the numbers small. */
  private final Interner<Part>[] parts;

  private final Map<Piece, Piece> disturbed = new ConcurrentHashMap<>();
  private final Map<BitSet, Trail> trails = new ConcurrentHashMap<>();
  private final AtomicLong values = new AtomicLong();
  private final AtomicLong bytes = new AtomicLong();
  private final long mailbox;

  /** The operations that some moves go through, and whether a run has made one of those. */
  static final class Trail {
    boolean taken;
  }

  @SuppressWarnings("unchecked") // Java cannot make an array of a generic type.
  Space(Task task, Strategy strategy) {
    this.task = task;
    this.strategy = strategy;
    this.model = task.model();
    this.reasoner = new Reasoner(task.cast());
    this.seats = task.cast().size();
    this.guardsAt = seats;
    this.factsAt = seats + 1;
    this.width = seats + 2;
    this.mailbox = task.limit(Limit.MAILBOX);
    this.mostChoices = task.limit(Limit.CHOICES);
    this.parts = (Interner<Part>[]) new Interner<?>[seats];
    Arrays.setAll(parts, _ -> new Interner<>());
    this.groupOf = new int[seats];
    Arrays.fill(groupOf, -1);
    for (int group = 0; group < strategy.groups().size(); group++) {
      for (int seat : strategy.groups().get(group)) {
        groupOf[seat] = group;
      }
    }
    this.noFacts = piece(Piece.Sort.FACTS, Facts.NONE.term());
  }

  /** The seat of an agent if it is interchangeable, and otherwise -1. */
  int movableSeat(AgentName agent) {
    int seat = task.cast().seatOf(agent);
    return groupOf[seat] < 0 ? -1 : seat;
  }

  Piece piece(int id) {
    return pieces.get(id);
  }

  Piece piece(Piece.Sort sort, Term term) {
    return pieces.intern(
        new Piece(sort, term, this::movableSeat),
        piece -> {
          bytes.addAndGet(2L * OBJECT + term.weight());
          values.addAndGet(
              (sort == Piece.Sort.AGENT ? 1 : 0)
                  + term.weight() / HEAVY
                  + (long) piece.unknowns.length * piece.unknowns.length / OPEN);
          if (piece.unknowns.length > 0) {
            hasUnknowns = true;
          }
          piece.outlook = sort == Piece.Sort.AGENT ? model.outlook(term) : null;
          piece.topic = sort == Piece.Sort.CONTENT ? model.topic((Compound) term) : null;
        });
  }

  Part part(int[] state, int seat) {
    return parts[seat].get(state[seat]);
  }

  List<Part> parts(int[] state) {
    return IntStream.range(0, seats).mapToObj(seat -> part(state, seat)).toList();
  }

  /** Takes over the letters, and drops those that may be left unread and surely will be. */
  Part part(int seat, Piece agent, int holder, long[] letters) {
    long wanted = Objects.requireNonNull(agent.outlook).receives();
    int kept = 0;
    for (int next = 0; next < letters.length; next++) {
      long letter = letters[next];
      Topic topic = Objects.requireNonNull(piece(Part.content(letter)).topic);
      if (topic.ignored() && (topic.bit() & wanted) == 0) {
        continue;
      }
      // Where any sender may overtake, only the order of each one's own letters matters.
      int at = kept++;
      for (;
          at > 0 && strategy.overtaking() && Part.sender(letters[at - 1]) > Part.sender(letter);
          at--) {
        letters[at] = letters[at - 1];
      }
      letters[at] = letter;
    }
    return parts[seat].intern(
        new Part(
            seat, agent, holder, kept == letters.length ? letters : Arrays.copyOf(letters, kept)),
        this::introduce);
  }

  private void introduce(Part part) {
    bytes.addAndGet(2L * OBJECT + 8L * part.letters.length);
    part.unknowns = part.agent.unknowns;
    for (long letter : part.letters) {
      int[] more = piece(Part.content(letter)).unknowns;
      if (more.length > 0) {
        part.unknowns =
            IntStream.concat(IntStream.of(part.unknowns), IntStream.of(more)).distinct().toArray();
      }
    }
  }

  /** The id of a part once a letter has come to it, or -1 if its mailbox is full. */
  int deliver(long letter, Part part) {
    int known = part.after(letter);
    return known >= 0 ? known : firstDelivery(letter, part);
  }

  private int firstDelivery(long letter, Part part) {
    int waiting = 0;
    for (long old : part.letters) {
      waiting += Part.sender(old) == Part.sender(letter) ? 1 : 0;
    }
    if (waiting >= mailbox) {
      return -1;
    }
    long[] letters = Arrays.copyOf(part.letters, part.letters.length + 1);
    letters[part.letters.length] = letter;
    Piece agent =
        part.outlook().restless()
            ? disturbed.computeIfAbsent(
                part.agent, it -> piece(Piece.Sort.AGENT, model.disturbed(part.seat, it.term)))
            : part.agent;
    Part after = part(part.seat, agent, part.holder, letters);
    part.remember(letter, after);
    return after.id;
  }

  List<Post> mailbox(Part part) {
    var posts = new ArrayList<Post>(part.letters.length);
    for (long letter : part.letters) {
      posts.add(new Post(Part.sender(letter), (Compound) piece(Part.content(letter)).term));
    }
    return posts;
  }

  /** Takes the senders whose messages need not be taken first. That set is only lent. */
  Moves moves(Part part, BitSet passedOver) {
    Moves moves = known(part, passedOver);
    if (moves != null) {
      return moves;
    }
    // Neighbouring states share parts, so both threads often come here for the same one.
    synchronized (part) {
      moves = known(part, passedOver);
      if (moves == null) {
        moves =
            new MoveFinder(part, passedOver.isEmpty() ? NOBODY : (BitSet) passedOver.clone(), this)
                .find();
        charge(2 + moves.all.length);
        moves.other = part.moves;
        part.moves = moves;
      }
      return moves;
    }
  }

  private static @Nullable Moves known(Part part, BitSet passedOver) {
    Moves moves = part.moves;
    while (moves != null && !moves.passedOver.equals(passedOver)) {
      moves = moves.other;
    }
    return moves;
  }

  Trail trail(BitSet operations) {
    return trails.computeIfAbsent(operations, _ -> new Trail());
  }

  BitSet reached() {
    var reached = new BitSet();
    trails.forEach((operations, trail) -> reached.or(trail.taken ? operations : new BitSet()));
    return reached;
  }

  /** Counts so many small objects as kept. */
  void charge(int objects) {
    bytes.addAndGet((long) OBJECT * objects);
  }

  long values() {
    return values.get();
  }

  long bytes() {
    return bytes.get() + 4L * OBJECT * reasoner.size();
  }
}
