package parley.dialogue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Term;
import parley.kernel.binary.Packer;
import parley.kernel.binary.Seal;
import parley.kernel.binary.Unpacker;

/**
 * The stored form of a {@link Live} dialogue. Promises are numbered as they are first met, so that
 * one which stands in several places is still asked for once.
 */
final class Snapshot {
  private static final String FORMAT = "parley-dialogue 1";
  private static final int TERM = 0;
  private static final int NEW_PROMISE = 1;

  private final Lines lines;
  private final List<Line> all;
  private final Map<Line, Integer> lineNumbers = new HashMap<>();
  private final Map<Promise, Integer> promiseNumbers = new HashMap<>();
  private final List<Promise> promises = new ArrayList<>();

  private Snapshot(Lines lines, List<Line> all) {
    this.lines = lines;
    this.all = all;
    all.forEach(line -> lineNumbers.put(line, lineNumbers.size()));
  }

  static byte[] write(Live live, List<String> lessons) {
    return Seal.write(FORMAT, out -> write(live, out.term(live.ring.state).term(Term.of(lessons))));
  }

  private static void write(Live live, Packer out) {
    Ring<Term, Term, Term> ring = live.ring;
    List<Line> all =
        Stream.concat(
                ring.seats().stream().map(Line.class::cast),
                live.lines.byName.values().stream().filter(line -> !line.seated))
            .toList();
    out.number(all.size());
    all.forEach(line -> out.word(line.partner).number(flags(line.seated)).word(line.stepName));
    out.number(ring.present instanceof Line line ? all.indexOf(line) + 1 : 0);
    out.number(flags(ring.open, ring.done)).number(live.lines.promises.lastKey);
    var snapshot = new Snapshot(live.lines, all);
    all.forEach(line -> snapshot.write(line, out));
    out.number(live.lines.posts.size());
    for (Line.Post post : live.lines.posts) {
      out.number(snapshot.number(post.to()));
      writeOptional(post.message(), out);
    }
  }

  static Live read(byte[] stored, BiFunction<Term, List<String>, Live> make) {
    Unpacker in = Seal.open(FORMAT, stored);
    Live live = make.apply(in.term(), in.term().asList().stream().map(Term::asText).toList());
    var all = new ArrayList<Line>();
    for (long left = in.number(); left > 0; left--) {
      Line line = live.lines.named(in.word());
      boolean seated = in.number() != 0;
      String step = in.word();
      if (seated) {
        live.ring.add(line.partner, step, null);
      }
      all.add(line);
    }
    int present = (int) in.number();
    live.ring.present = present == 0 ? null : all.get(present - 1);
    long flags = in.number();
    live.ring.open = (flags & 1) != 0;
    live.ring.done = (flags & 2) != 0;
    live.lines.promises.lastKey = in.number();
    var snapshot = new Snapshot(live.lines, all);
    all.forEach(line -> snapshot.read(line, in));
    for (long left = in.number(); left > 0; left--) {
      Line to = snapshot.line(in);
      if (readOptional(in) instanceof Term message) {
        to.queue(message);
      } else {
        to.close();
      }
    }
    return live;
  }

  private void write(Line line, Packer out) {
    out.number(line.patience).number(line.due).number(line.inbox.count);
    LazyList<Term> cell = line.inputs;
    for (int left = line.inbox.count; left > 0; left--, cell = cell.tail()) {
      writeElement(cell.element(), out);
    }
    out.number(flags(line.inbox.hasEnded(), line.heardOut));
    writeOptional(line.gone, out);
    List<Promise> needed = line.needed.values().stream().flatMap(List::stream).toList();
    out.number(needed.size());
    needed.forEach(promise -> writeElement(promise, out));
    out.number(line.passed.size());
    line.passed.forEach((key, promise) -> writeElement(promise, out.term(key)));
  }

  private void read(Line line, Unpacker in) {
    line.patience = in.number();
    line.due = in.number();
    for (long left = in.number(); left > 0; left--) {
      line.inbox.add(readElement(in));
    }
    long flags = in.number();
    if ((flags & 1) != 0) {
      line.inbox.close();
    }
    line.heardOut = (flags & 2) != 0;
    line.gone = readOptional(in);
    for (long left = in.number(); left > 0; left--) {
      var promise = (Promise) readElement(in);
      line.needed.computeIfAbsent(promise.key, _ -> new ArrayList<>()).add(promise);
    }
    for (long left = in.number(); left > 0; left--) {
      Term key = in.term();
      line.passed.put(key, asPromise(readElement(in), line, key));
      lines.promises.open++;
    }
  }

  private static Promise asPromise(Object element, Line line, Term key) {
    if (element instanceof Promise promise) {
      return promise;
    }
    var kept = new Promise(line, key);
    kept.settle((Term) element);
    return kept;
  }

  private void writeElement(Object element, Packer out) {
    if (!(element instanceof Promise promise) || promise.isKnown()) {
      out.number(TERM).term(Inbox.term(element));
    } else if (promise.origin.gone instanceof Term why) {
      out.number(TERM).term(why);
    } else if (promiseNumbers.putIfAbsent(promise, promiseNumbers.size()) instanceof Integer met) {
      out.number(NEW_PROMISE + 1 + met);
    } else {
      List<Promise.Claim> claims =
          promise.claims.stream().filter(claim -> claim.line().gone == null).toList();
      out.number(NEW_PROMISE)
          .number(number(promise.origin))
          .term(promise.key)
          .number(claims.size());
      claims.forEach(claim -> out.number(number(claim.line())).term(claim.key()));
    }
  }

  private Object readElement(Unpacker in) {
    int kind = (int) in.number();
    if (kind != NEW_PROMISE) {
      return kind == TERM ? in.term() : promises.get(kind - NEW_PROMISE - 1);
    }
    var promise = new Promise(line(in), in.term());
    for (long left = in.number(); left > 0; left--) {
      promise.claims.add(new Promise.Claim(line(in), in.term()));
    }
    promises.add(promise);
    return promise;
  }

  private int number(Line line) {
    return Objects.requireNonNull(lineNumbers.get(line));
  }

  private Line line(Unpacker in) {
    return all.get((int) in.number());
  }

  private static void writeOptional(@Nullable Term term, Packer out) {
    out.number(flags(term != null));
    if (term != null) {
      out.term(term);
    }
  }

  private static @Nullable Term readOptional(Unpacker in) {
    return in.number() == 0 ? null : in.term();
  }

  private static long flags(boolean... bits) {
    return IntStream.range(0, bits.length).filter(i -> bits[i]).mapToLong(i -> 1L << i).sum();
  }
}
