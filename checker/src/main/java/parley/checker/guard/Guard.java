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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.checker.values.Choices;
import parley.checker.values.Reasoner;
import parley.kernel.Cast;
import parley.kernel.Compound;
import parley.kernel.Diagnostic;
import parley.kernel.Ending;
import parley.kernel.KindException;
import parley.kernel.ListTerm;
import parley.kernel.Term;
import parley.kernel.Terms;
import parley.kernel.Vocabulary;
import parley.kernel.steering.Cue;
import parley.kernel.steering.Model;
import parley.kernel.steering.Post;
import parley.kernel.steering.Steered;

/** What one outside agent may send now. A timeout may pass at any moment, as far as it can know. */
final class Guard {
  /** Standings that are looked at after one message, and offers that are kept. */
  static final int STANDINGS = 20_000;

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

  Guard(Model model, Vocabulary vocabulary, int seat, Term start) {
    this.model = model;
    this.vocabulary = vocabulary;
    this.seat = seat;
    explore(List.of(new Standing(start, List.of(), latest, ListTerm.EMPTY, Map.of())));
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
        it.results());
  }

  /** Follows every move from some standings up to the next send. */
  private void explore(List<Standing> from) {
    var reasoner = new Reasoner(vocabulary.cast());
    var met = new HashSet<>(from);
    var pending = new ArrayDeque<>(new LinkedHashSet<>(from));
    Consumer<Standing> reach =
        it -> {
          if (met.size() < STANDINGS && met.add(it)) {
            pending.add(it);
          }
        };
    while (pending.poll() instanceof Standing it) {
      boolean looks = move(it, reasoner, reach);
      if (looks && it.seen().following == null) {
        hungry.add(it);
      } else if (looks) {
        reach.accept(fed(it));
      }
    }
  }

  /** Makes every move from a standing, and says whether another message could change one. */
  private boolean move(Standing it, Reasoner reasoner, Consumer<Standing> reach) {
    boolean looks = model.outlook(it.state()).restless();
    Consumer<Standing> idle =
        after -> {
          if (after.seen().following == null) {
            idlers.add(after);
          }
        };
    for (Cue cue : agent(it).cues(seat)) {
      var choices = new Choices();
      do {
        var step = new Step(vocabulary.cast(), reasoner, choices, it);
        Steered agent = agent(it);
        step.make(
            agent,
            cue,
            after -> {
              finished = step.finished ? after : finished;
              (cue.kind() == Cue.Kind.IDLE ? idle : reach).accept(after);
            },
            this::offer);
        step.timeOut(agent, cue, Cue.Kind.TIMEOUT, reach);
        step.timeOut(agent, cue, Cue.Kind.IDLE, idle);
        looks |= step.missed;
        trouble = step.ending == null ? trouble : step.ending;
      } while (choices.next());
    }
    return looks;
  }

  private Steered agent(Standing it) {
    return model.alone(seat, it.state(), it.mailbox());
  }

  private void offer(Offer offer) {
    if (offers.add(offer) && offers.size() > STANDINGS) {
      offers.removeFirst();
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
    if (taken.isEmpty()) {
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
    explore(
        taken.stream()
            .filter(it -> it.content().equals(first.content()))
            .map(Offer::after)
            .toList());
    return first;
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
        : offers.stream().anyMatch(it -> it.after().seen().following == null);
  }

  /** Why it can neither send nor finish, if its role fails whatever it does. */
  @Nullable Ending failure() {
    return offers.isEmpty() && finished == null && hungry.isEmpty() ? trouble : null;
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
