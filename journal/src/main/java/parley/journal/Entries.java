package parley.journal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.kernel.Int;
import parley.kernel.KindException;
import parley.kernel.Message;
import parley.kernel.Status;
import parley.kernel.Term;
import parley.kernel.binary.Packer;
import parley.kernel.binary.Seal;
import parley.kernel.binary.Unpacker;

/** The stored form of an entry. Every later release must read it. */
final class Entries {
  private static final String FORMAT = "entry 1";

  private Entries() {}

  static byte[] write(Entry entry) {
    return Seal.write(
        FORMAT,
        out -> {
          out.number(entry.time()).number(entry.moment()).number(entry.turns() + 1L);
          write(entry.event(), out);
          out.number(entry.effects().size());
          List<Term> before = List.of();
          for (Effect effect : entry.effects()) {
            write(effect, before, out);
            before = effect instanceof Effect.Sent sent ? sent.message().args() : before;
          }
        });
  }

  static Entry read(long number, byte[] stored) {
    Unpacker in = Seal.open(FORMAT, stored);
    long time = in.number();
    long moment = in.number();
    int turns = (int) in.number() - 1;
    Event event = event(in);
    var effects = new ArrayList<Effect>();
    List<Term> before = List.of();
    for (long left = in.number(); left > 0; left--) {
      effects.add(effect(before, in));
      before = effects.getLast() instanceof Effect.Sent sent ? sent.message().args() : before;
    }
    return new Entry(number, time, moment, event, turns, effects);
  }

  private static void write(Event event, Packer out) {
    switch (event) {
      case Event.Start it -> {
        out.number(0).number(it.inputs().size());
        it.inputs().forEach((name, value) -> out.word(name).term(value));
        terms(it.seed() == null ? List.of() : List.of(Int.of(it.seed())), out)
            .number(it.chance())
            .word(it.by());
      }
      case Event.Tick _ -> out.number(1);
      case Event.Answer it ->
          terms(
                  it.value() == null ? List.of() : List.of(it.value()),
                  out.number(2).number(it.question()))
              .word(it.reason())
              .word(it.by());
      case Event.Broke it -> out.number(3).number(it.question()).word(it.reason());
      case Event.Doubt it -> out.number(4).number(it.question());
      case Event.Withheld it -> out.number(5).number(it.question());
      case Event.Retry it -> out.number(6).number(it.question()).word(it.by());
      case Event.Resume it -> out.number(7).word(it.by());
      case Event.Park it -> out.number(8).word(it.reason());
      case Event.Cancel it -> out.number(9).word(it.by());
      case Event.Mail it ->
          terms(it.args(), out.number(10).word(it.sender()).word(it.performative()));
    }
  }

  private static Event event(Unpacker in) {
    return switch ((int) in.number()) {
      case 0 -> {
        var inputs = new LinkedHashMap<String, Term>();
        for (long left = in.number(); left > 0; left--) {
          inputs.put(in.word(), in.term());
        }
        yield new Event.Start(
            inputs,
            optional(in) instanceof Term seed ? seed.asLong() : null,
            in.number(),
            in.word());
      }
      case 1 -> new Event.Tick();
      case 2 -> new Event.Answer(in.number(), optional(in), in.word(), in.word());
      case 3 -> new Event.Broke(in.number(), in.word());
      case 4 -> new Event.Doubt(in.number());
      case 5 -> new Event.Withheld(in.number());
      case 6 -> new Event.Retry(in.number(), in.word());
      case 7 -> new Event.Resume(in.word());
      case 8 -> new Event.Park(in.word());
      case 9 -> new Event.Cancel(in.word());
      case 10 -> new Event.Mail(in.word(), in.word(), terms(in));
      default -> throw new KindException("its event is of no known kind");
    };
  }

  /** A message with the arguments of the one before it, as in a broadcast, does not repeat them. */
  private static void write(Effect effect, List<Term> before, Packer out) {
    switch (effect) {
      case Effect.Sent(String scene, Message it, String senderRole, String receiverRole) -> {
        boolean same = it.args().equals(before);
        out.number(same ? 0 : 1)
            .word(scene)
            .word(it.conversation())
            .word(it.sender())
            .word(it.receiver());
        terms(same ? List.of() : it.args(), out.word(it.performative())).number(it.id());
        out.word(senderRole).word(receiverRole);
      }
      case Effect.Asked it ->
          terms(
              it.args(),
              out.number(2)
                  .number(it.question())
                  .word(it.agent())
                  .word(it.role())
                  .word(it.decision()));
      case Effect.Printed it -> out.number(3).word(it.agent()).word(it.text());
      case Effect.Ended it -> out.number(4).word(it.status().name());
    }
  }

  private static Effect effect(List<Term> before, Unpacker in) {
    int kind = (int) in.number();
    return switch (kind) {
      case 0, 1 ->
          new Effect.Sent(
              in.word(),
              new Message(
                  in.word(),
                  in.word(),
                  in.word(),
                  in.word(),
                  or(terms(in), kind == 0, before),
                  in.number(),
                  0),
              in.word(),
              in.word());
      case 2 -> new Effect.Asked(in.number(), in.word(), in.word(), in.word(), terms(in));
      case 3 -> new Effect.Printed(in.word(), in.word());
      case 4 -> new Effect.Ended(Status.valueOf(in.word()));
      default -> throw new KindException("an effect is of no known kind");
    };
  }

  private static List<Term> or(List<Term> own, boolean same, List<Term> before) {
    return same ? before : own;
  }

  private static Packer terms(List<Term> terms, Packer out) {
    out.number(terms.size());
    terms.forEach(out::term);
    return out;
  }

  private static List<Term> terms(Unpacker in) {
    var terms = new ArrayList<Term>();
    for (long left = in.number(); left > 0; left--) {
      terms.add(in.term());
    }
    return terms;
  }

  private static @Nullable Term optional(Unpacker in) {
    return terms(in).stream().findFirst().orElse(null);
  }

  /** Stores one term that stands alone, such as an edition. */
  static byte[] seal(Term term) {
    return Seal.write("term 1", out -> out.term(term));
  }

  static Term unseal(byte[] stored) {
    return Seal.open("term 1", stored).term();
  }
}
