package parley.scenes.machine;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import parley.kernel.steering.Outlook;

/** What can still be sent, received and read from each instruction on, through every call. */
final class Prospects {
  // Where each kind of fact starts in a set. The seats follow the inputs.
  private static final int SENDS = 0;
  private static final int RECEIVES = 64;
  private static final int IMPATIENT = 128;
  private static final int RESTLESS = 129;
  private static final int FORKS = 130;
  private static final int RUNS_ON = 131;
  private static final int INPUTS = 132;

  private final Patience patience;
  private final int seats;
  private final Function<Instruction, BitSet> ahead;

  Prospects(Program program, Flow flow, Patience patience) {
    this.patience = patience;
    this.seats = INPUTS + program.inputs.size();
    this.ahead = flow.solve(Prospects::onward, this::from);
  }

  private static List<Instruction> onward(Instruction at) {
    List<Instruction> onward = Flow.inClause(at);
    if (at instanceof Call call) {
      onward.addAll(call.targets.entries());
    }
    return onward;
  }

  private BitSet from(Instruction at, Function<Instruction, BitSet> sets) {
    BitSet facts = Flow.union(onward(at), sets);
    switch (at) {
      case Send send -> {
        facts.set(SENDS + send.channel.number % Long.SIZE);
        send.reach().forEach(seat -> facts.set(seats + seat));
      }
      case Receive receive -> {
        facts.set(RECEIVES + receive.channel.number % Long.SIZE);
        facts.set(IMPATIENT, facts.get(IMPATIENT) || !patience.isPatient(receive));
        facts.set(RUNS_ON, facts.get(RUNS_ON) || patience.runsOn(receive));
      }
      case Fork _ -> facts.set(FORKS);
      case Park park when !patience.isQuiet(park) -> facts.set(RESTLESS);
      case ReadInput read -> facts.set(INPUTS + read.input);
      default -> {}
    }
    return facts;
  }

  /** All that lies ahead of an agent's strands. */
  BitSet of(List<Strand> strands) {
    var facts = new BitSet();
    facts.set(FORKS, strands.size() > 1);
    for (Strand strand : strands) {
      if (strand.state == Strand.FINISHED) {
        continue;
      }
      Instruction at = Objects.requireNonNull(strand.at);
      facts.or(
          at instanceof Join join ? Flow.union(Flow.exits(join.fork), ahead) : ahead.apply(at));
      for (Call.Frame frame = strand.caller; frame != null; frame = frame.caller) {
        facts.or(Flow.union(Flow.exits(frame.call), ahead));
      }
    }
    return facts;
  }

  static boolean readsInput(BitSet facts, int input) {
    return facts.get(INPUTS + input);
  }

  /** The outlook of strands that were restored, and so are parked at no quiet wait. */
  Outlook outlook(List<Strand> strands) {
    BitSet facts = of(strands);
    boolean restless = strands.stream().anyMatch(strand -> strand.calm > 0 || strand.isParked());
    long[] words = Arrays.copyOf(facts.toLongArray(), 2);
    long receives = words[RECEIVES / Long.SIZE];
    // A message that comes early lets one branch take two in a move, where another could have come
    // between.
    boolean impatient = facts.get(IMPATIENT) || (facts.get(FORKS) && facts.get(RUNS_ON));
    long notices = restless || facts.get(RESTLESS) ? -1 : impatient ? receives : 0;
    BitSet receivers = facts.get(seats, Math.max(seats, facts.length()));
    return new Outlook(words[SENDS / Long.SIZE], receivers, receives, notices, restless);
  }
}
