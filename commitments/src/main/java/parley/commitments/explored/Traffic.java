package parley.commitments.explored;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The acts that some role has yet to receive, under free turns. Each is kept with how many of every
 * other role's its sender had received, which is all that causal delivery needs. Counts start from
 * the oldest act that is still on its way, so a loop meets only finitely many states.
 */
final class Traffic {
  /** An act, by its number, and how many of each role's acts come before it. */
  private record Parcel(int act, List<Integer> after) {}

  private final List<List<Parcel>> sent = new ArrayList<>();

  /** By receiver and by sender. A role has received all of its own. */
  private final int[][] received;

  Traffic(int roles) {
    received = new int[roles][roles];
    for (int role = 0; role < roles; role++) {
      sent.add(new ArrayList<>());
    }
  }

  /** Reads what {@link #write} wrote. */
  Traffic(int roles, IntSupplier in) {
    this(roles);
    for (int from = 0; from < roles; from++) {
      for (int left = in.getAsInt(); left > 0; left--) {
        sent.get(from)
            .add(new Parcel(in.getAsInt(), IntStream.generate(in).limit(roles).boxed().toList()));
      }
      for (int to = 0; to < roles && !sent.get(from).isEmpty(); to++) {
        received[to][from] = in.getAsInt();
      }
    }
  }

  void write(IntConsumer out) {
    for (int from = 0; from < sent.size(); from++) {
      out.accept(sent.get(from).size());
      for (Parcel parcel : sent.get(from)) {
        out.accept(parcel.act);
        parcel.after.forEach(out::accept);
      }
      for (int to = 0; to < sent.size() && !sent.get(from).isEmpty(); to++) {
        out.accept(received[to][from]);
      }
    }
  }

  boolean isEmpty() {
    return sent.stream().allMatch(List::isEmpty);
  }

  /** How many acts of a role some other has yet to receive. */
  int backlog(int from) {
    return sent.get(from).size();
  }

  void send(int from, int act) {
    sent.get(from).add(new Parcel(act, IntStream.of(received[from]).boxed().toList()));
    receive(from, from);
  }

  /** The next act from one role to another, if all that its sender had seen has arrived; or -1. */
  int next(int from, int to) {
    if (received[to][from] == sent.get(from).size()) {
      return -1;
    }
    Parcel parcel = sent.get(from).get(received[to][from]);
    return IntStream.range(0, sent.size())
            .allMatch(role -> received[to][role] >= parcel.after.get(role))
        ? parcel.act
        : -1;
  }

  void receive(int from, int to) {
    received[to][from]++;
    if (Stream.of(received).allMatch(counts -> counts[from] > 0)) {
      sent.get(from).removeFirst();
      Stream.of(received).forEach(counts -> counts[from]--);
      sent.forEach(parcels ->
          parcels.replaceAll(parcel -> {
            var after = new ArrayList<>(parcel.after);
            after.set(from, Math.max(0, after.get(from) - 1));
            return new Parcel(parcel.act, after);
          }));
    }
  }
}
