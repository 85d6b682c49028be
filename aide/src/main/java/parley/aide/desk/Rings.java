package parley.aide.desk;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import parley.aide.relay.Delivery;
import parley.aide.relay.Relay;
import parley.aide.relay.Trouble;
import parley.aide.trust.Names;
import parley.kernel.Int;
import parley.kernel.ListTerm;
import parley.kernel.Notation;
import parley.kernel.Term;

/**
 * Finds reasoners that wait for each other's answers with no timeout. One that has waited a while
 * sends a probe along its questions, and each aide whose reasoner waits too passes it on. A probe
 * that comes home has found a ring, which nothing else could ever break.
 *
 * <p>A probe is a round number and a list of hops: each asker, and the number of its question.
 */
final class Rings {
  static final Duration PERIOD = Duration.ofMillis(250);

  private record Question(String asker, long number) {}

  private final Relay relay;

  /** The questions that the reasoner waits on for ever, with whom each was put to. */
  private final Map<Long, String> awaited = new HashMap<>();

  /** The questions that it has not answered. */
  private final Set<Question> owed = new HashSet<>();

  /** The last round in which each first hop was passed on, so that none is twice. */
  private final Map<Term, Term> passed = new HashMap<>();

  private boolean fresh;
  private long round;

  Rings(Relay relay) {
    this.relay = relay;
  }

  void waitsFor(long question, String agent) {
    awaited.put(question, agent);
    fresh = true;
  }

  void answered(long question) {
    awaited.remove(question);
    passed.clear();
  }

  void owe(Delivery question) {
    owed.add(new Question(Names.agent(question.letter().peer()), question.question()));
  }

  void paid(Delivery question) {
    owed.remove(new Question(Names.agent(question.letter().peer()), question.question()));
  }

  void tick() {
    if (!fresh) {
      passOn(Int.of(++round), ListTerm.EMPTY);
    }
    fresh = false;
  }

  private void passOn(Term inRound, ListTerm hops) {
    awaited.forEach((question, agent) ->
        relay.signal(
            agent,
            Term.of(List.of(inRound, hops.append(Term.of(List.of(relay.name(), question)))))));
  }

  /** Takes a probe or, if its round is 0, the news of a ring. */
  void signal(String sender, Term signal) {
    Term inRound = signal.asList().get(0);
    List<Term> hops = signal.asList().get(1).asList();
    List<Question> path =
        hops.stream()
            .map(Term::asList)
            .map(it -> new Question(it.get(0).asText(), it.get(1).asLong()))
            .toList();
    int own = path.stream().map(Question::asker).toList().indexOf(relay.name());
    if (inRound.asLong() == 0) {
      breakRing(path, own, hops);
    } else if (!path.get(path.size() - 1).asker.equals(sender) || !owed.contains(path.getLast())) {
      return;
    } else if (own == 0) {
      breakRing(path, own, hops);
    } else if (own < 0
        && !awaited.isEmpty()
        && !inRound.equals(passed.put(hops.getFirst(), inRound))) {
      passOn(inRound, ListTerm.copyOf(hops));
    }
  }

  private void breakRing(List<Question> ring, int own, List<Term> hops) {
    if (own >= 0 && awaited.remove(ring.get(own).number) instanceof String agent) {
      var names = new StringJoiner(" -> ");
      for (int i = 0; i <= ring.size(); i++) {
        names.add(ring.get((own + i) % ring.size()).asker);
      }
      String why = "a cycle of questions with no timeout: " + names;
      relay.log(Notation.printable(why));
      relay.signal(agent, Term.of(List.of(0, hops)));
      relay.settle(ring.get(own).number, Trouble.DEADLOCK.answer(agent, why));
    }
  }
}
