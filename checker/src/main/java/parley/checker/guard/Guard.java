package parley.checker.guard;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.checker.values.Choices;
import parley.checker.values.Reasoner;
import parley.kernel.Cast;
import parley.kernel.Compound;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.ListTerm;
import parley.kernel.Notation;
import parley.kernel.Status;
import parley.kernel.Term;
import parley.kernel.Terms;
import parley.kernel.Vocabulary;
import parley.kernel.steering.Cue;
import parley.kernel.steering.Model;
import parley.kernel.steering.Post;
import parley.kernel.steering.Steered;

/** What one outside agent may send now. A timeout may pass at any moment, as far as it can know. */
final class Guard {
  /** Moves that are tried after one message, and offers that are kept. */
  static final int MOVES = 50_000;

  /** What comes of the moves of one strand. */
  private static final class Outcomes {
    final List<Standing> quiet = new ArrayList<>();
    final List<Standing> idle = new ArrayList<>();
    final List<Offer> sends = new ArrayList<>();
    boolean missed;
    boolean rivalled;

    /** Whether it has one thing to do, which nothing else can see or change. */
    boolean isPrivate() {
      return quiet.size() == 1 && sends.isEmpty() && idle.isEmpty() && !rivalled;
    }
  }

  private static final int LISTED = 12;

  private final Model model;
  private final Vocabulary vocabulary;
  private final int seat;
  private final LinkedHashSet<Offer> offers = new LinkedHashSet<>();

  /** The standings that have seen every message, and look for more. */
  private final Set<Standing> hungry = new LinkedHashSet<>();

  /** Those that it gets to if nothing else can move. */
  private final Set<Standing> idlers = new LinkedHashSet<>();

  private Standing.Arrival latest = new Standing.Arrival();
  private @Nullable Standing finished;
  private @Nullable Ending trouble;
  private int movesLeft;

  /** Some way was not followed, so what is not on offer may be allowed all the same. */
  private boolean cutShort;

  Guard(Model model, Vocabulary vocabulary, int seat, Term start) {
    this.model = model;
    this.vocabulary = vocabulary;
    this.seat = seat;
    explore(List.of(new Standing(start, List.of(), latest, ListTerm.EMPTY, Map.of(), false)));
  }

  /** Some messages are on their way to the agent. */
  void arrived(List<Post> posts) {
    for (Post post : posts) {
      latest.next = post;
      latest.following = new Standing.Arrival();
      latest = latest.following;
      List<Standing> fed = hungry.stream().map(this::fed).toList();
      hungry.clear();
      idlers.clear();
      explore(fed);
    }
  }

  /** Whether it has a wait that times out when nothing else can move. */
  boolean mayIdle() {
    return finished == null && !idlers.isEmpty();
  }

  /** Nothing else can move. */
  void idle() {
    List<Standing> woken = List.copyOf(idlers);
    idlers.clear();
    hungry.clear();
    explore(woken);
  }

  private Standing fed(Standing it) {
    return new Standing(
        model.outlook(it.state()).restless() ? model.disturbed(seat, it.state()) : it.state(),
        Stream.concat(it.mailbox().stream(), Stream.of(Objects.requireNonNull(it.seen().next)))
            .toList(),
        Objects.requireNonNull(it.seen().following),
        it.facts(),
        it.results(),
        it.timedOut());
  }

  /** Follows every move from some standings up to the next send. */
  private void explore(List<Standing> from) {
    var reasoner = new Reasoner(vocabulary.cast());
    var met = new HashSet<>(from);
    var pending = new ArrayDeque<>(new LinkedHashSet<>(from));
    for (movesLeft = MOVES; movesLeft > 0 && pending.poll() instanceof Standing it; ) {
      boolean looks = model.outlook(it.state()).restless();
      for (Outcomes strand : strands(it, looks, reasoner)) {
        strand.quiet.stream().filter(met::add).forEach(pending::add);
        strand.idle.stream().filter(after -> after.seen().following == null).forEach(idlers::add);
        strand.sends.forEach(this::offer);
        looks |= strand.missed;
      }
      if (looks && it.seen().following == null) {
        hungry.add(it);
      } else if (looks && fed(it) instanceof Standing fed && met.add(fed)) {
        pending.add(fed);
      }
    }
    cutShort |= movesLeft <= 0;
  }

  /**
   * A private move is enough by itself, so the branches of a {@code par} are not tried in every
   * order.
   */
  private List<Outcomes> strands(Standing it, boolean restless, Reasoner reasoner) {
    var all = new ArrayList<Outcomes>();
    for (List<Cue> cues :
        agent(it).cues(seat).stream()
            .collect(Collectors.groupingBy(Cue::strand, TreeMap::new, Collectors.toList()))
            .values()) {
      var outcomes = new Outcomes();
      cues.forEach(cue -> move(it, cue, reasoner, outcomes));
      if (!restless && outcomes.isPrivate() && !outcomes.quiet.getFirst().equals(it)) {
        // A wait that it has run up to is tried again from there.
        outcomes.missed = false;
        return List.of(outcomes);
      }
      all.add(outcomes);
    }
    return all;
  }

  private void move(Standing it, Cue cue, Reasoner reasoner, Outcomes outcomes) {
    var choices = new Choices();
    do {
      var step = new Step(vocabulary.cast(), reasoner, choices, it);
      Steered agent = agent(it);
      Consumer<Standing> reached =
          after -> {
            finished = step.finished ? after : finished;
            (cue.kind() == Cue.Kind.IDLE ? outcomes.idle : outcomes.quiet).add(after);
          };
      step.make(agent, cue, reached, outcomes.sends::add);
      if (!outcomes.quiet.isEmpty() && outcomes.quiet.getLast().equals(it)) {
        step.timeOut(agent, cue, Cue.Kind.TIMEOUT, outcomes.quiet::add);
        step.timeOut(agent, cue, Cue.Kind.IDLE, outcomes.idle::add);
      }
      outcomes.missed |= step.missed;
      outcomes.rivalled |=
          step.looked
              || step.ending != null
              || (cue.strand() > 0
                  && !step.taken.isEmpty()
                  && !agent(it).hasNoRival(seat, cue.strand(), step.taken, null, List.of()));
      trouble = step.ending == null ? trouble : step.ending;
    } while (--movesLeft > 0 && choices.next());
  }

  private Steered agent(Standing it) {
    return model.alone(seat, it.state(), it.mailbox());
  }

  private void offer(Offer offer) {
    if (offers.add(offer) && offers.size() > MOVES) {
      cutShort |= !offers.removeFirst().after().isBehindTheTimes();
    }
  }

  /**
   * Takes a message, and gives it in the form that the rules have.
   *
   * @param to an agent, a role, or the empty string for whomever the rules say
   * @throws KindException if the role cannot send it now
   */
  Offer send(String to, Compound content) {
    var taken = new ArrayList<Offer>();
    for (Offer offer : offers) {
      if (isAddressed(offer, to) && offer.taken(content, vocabulary) instanceof Offer filled) {
        taken.add(filled);
      }
    }
    if (taken.isEmpty() && cutShort) {
      throw new LimitException(tooMany());
    } else if (taken.isEmpty()) {
      throw refusal("may not send " + content.brief() + (to.isEmpty() ? "" : " to " + to) + " now");
    }
    Offer first = taken.getFirst();
    if (!taken.stream().allMatch(it -> it.receivers().equals(first.receivers()))) {
      throw refusal("must say whom " + content.brief() + " is for");
    }
    offers.clear();
    hungry.clear();
    idlers.clear();
    finished = null;
    trouble = null;
    cutShort = false;
    explore(
        taken.stream()
            .filter(it -> it.content().equals(first.content()))
            .map(it -> it.after().afresh())
            .toList());
    return first;
  }

  private String tooMany() {
    return "the role of "
        + vocabulary.cast().agent(seat)
        + " has more ways to go on than the limit of "
        + Notation.count(MOVES, "move")
        + ", so it cannot be played from outside";
  }

  /**
   * Takes the agent's word that it will send no more.
   *
   * @throws KindException if its role cannot end here
   */
  void finish() {
    if (finished == null) {
      throw refusal("cannot have finished");
    }
    offers.clear();
    hungry.clear();
    cutShort = false;
  }

  private boolean isAddressed(Offer offer, String to) {
    Cast cast = vocabulary.cast();
    return to.isEmpty()
        || address(offer).equals(to)
        || offer.receivers().stream().allMatch(it -> cast.role(it).asText().equals(to));
  }

  /** A message to several agents is addressed to their role, or to nobody if they have several. */
  private String address(Offer offer) {
    Cast cast = vocabulary.cast();
    int first = offer.receivers().getFirst();
    if (offer.receivers().size() == 1) {
      return cast.agent(first).asText();
    }
    return offer.receivers().stream().map(cast::role).allMatch(cast.role(first)::equals)
        ? cast.role(first).asText()
        : "";
  }

  KindException refusal(String what) {
    List<String> allowed =
        offers.stream()
            .map(it -> it.show() + " to " + (address(it).isEmpty() ? "all" : address(it)))
            .distinct()
            .limit(LISTED + 1)
            .toList();
    String instead =
        !allowed.isEmpty()
            ? "it may send "
                + String.join(" or ", allowed.subList(0, Math.min(LISTED, allowed.size())))
                + (allowed.size() > LISTED ? " or …" : "")
            : finished != null ? "it has finished" : "it must wait for a message";
    return new KindException(vocabulary.cast().agent(seat).asText() + " " + what + "; " + instead);
  }

  /** Whether it may have finished. */
  boolean mayHaveFinished() {
    return finished != null;
  }

  /**
   * Whether the others must wait for it. A late timeout does not count once it could have finished.
   */
  boolean maySend() {
    return finished == null
        ? !offers.isEmpty()
        : offers.stream().anyMatch(it -> !it.after().isBehindTheTimes());
  }

  /** Why it can neither send nor finish, if its role fails whatever it does. */
  @Nullable Ending failure() {
    if (!offers.isEmpty() || finished != null) {
      return null;
    }
    return cutShort
        ? Ending.of(Status.ERROR, new Diagnostic(Diagnostic.ERROR, null, tooMany()))
        : hungry.isEmpty() ? trouble : null;
  }

  /** Its results, as far as its messages show them. */
  Map<String, Term> results() {
    var known = new TreeMap<>(finished == null ? Map.<String, Term>of() : finished.results());
    known.values().removeIf(Terms::isOpen);
    return known;
  }

  /** What it waits for. */
  List<Diagnostic> describe(String kind) {
    if (finished != null) {
      return List.of();
    }
    String what =
        offers.isEmpty() ? "waits for a message" : "has yet to send " + offers.getFirst().show();
    return List.of(
        new Diagnostic(kind, null, "is played from outside, and " + what)
            .about(vocabulary.cast().agent(seat)));
  }
}
