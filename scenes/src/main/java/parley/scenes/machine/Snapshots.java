package parley.scenes.machine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import parley.kernel.Bool;
import parley.kernel.Compound;
import parley.kernel.Int;
import parley.kernel.ListTerm;
import parley.kernel.Symbol;
import parley.kernel.Term;

/**
 * Turns an agent into a flat list of terms, and back. Agents that will behave alike get equal
 * lists: dead variables and spent inputs are left out, and a quiet wait is saved as about to be
 * tried.
 */
final class Snapshots {
  private static final Term NOTHING = new Compound(new Symbol("nothing"), ListTerm.EMPTY);

  private final Flow flow;
  private final Liveness liveness;
  private final Patience patience;
  private final Prospects prospects;

  Snapshots(Flow flow, Patience patience, Prospects prospects) {
    this.flow = flow;
    this.liveness = new Liveness(flow);
    this.patience = patience;
    this.prospects = prospects;
  }

  Term save(Agent agent, List<Term> inputs) {
    var out = new ArrayList<Term>();
    List<Strand> strands = agent.strands();
    boolean anyCalm = false;
    for (Strand strand : strands) {
      if (strand instanceof Branch branch && strand.state != Strand.FINISHED) {
        branch.catchUp();
      }
      anyCalm |= strand.state != Strand.FINISHED && strand.calm > 0;
    }
    out.add(Bool.of(agent.state == Strand.FINISHED));
    for (Strand strand : strands) {
      if (strand.state != Strand.FINISHED) {
        saveStrand(strand, anyCalm, out);
      }
    }
    BitSet ahead = inputs.isEmpty() ? new BitSet() : prospects.of(strands);
    for (int input = 0; input < inputs.size(); input++) {
      out.add(Prospects.readsInput(ahead, input) ? inputs.get(input) : NOTHING);
    }
    return ListTerm.copyOf(out);
  }

  private void saveStrand(Strand strand, boolean anyCalm, List<Term> out) {
    Instruction at = Objects.requireNonNull(strand.at);
    byte state = strand.state;
    if (at instanceof Join join) {
      at = join.fork;
      state = Strand.FORKED;
    } else if (strand.isParked() && patience.isQuiet((Park) at)) {
      at = Objects.requireNonNull(at.next);
      state = Strand.READY;
    }
    var frames = new ArrayDeque<Call.Frame>();
    for (Call.Frame frame = strand.caller; frame != null; frame = frame.caller) {
      frames.push(frame);
    }
    out.add(Int.of(frames.size()));
    for (Call.Frame frame : frames) {
      out.add(Int.of(flow.number(frame.call)));
      saveSlots(frame.vars, liveness.across(frame.call), out);
    }
    for (int number :
        new int[] {flow.number(at), state, strand.calm, anyCalm ? strand.unasked : 0}) {
      out.add(Int.of(number));
    }
    saveSlots(strand.vars, live(at, state), out);
    if (strand.at instanceof Join join) {
      saveBranches(join, out);
    }
  }

  private void saveBranches(Join join, List<Term> out) {
    out.add(Int.of(join.branches.size()));
    out.add(Bool.of(join.hasFailed()));
    for (int i = 0; i < join.branches.size(); i++) {
      Branch branch = join.branches.get(i);
      out.add(Bool.of(branch.state == Strand.FINISHED));
      if (branch.state == Strand.FINISHED && !join.hasFailed()) {
        saveSlots(branch.vars, liveness.kept(join.fork, i), out);
      }
    }
  }

  private BitSet live(Instruction at, byte state) {
    return state == Strand.FORKED || state == Strand.ASKING ? liveness.across(at) : liveness.at(at);
  }

  private static void saveSlots(@Nullable Term[] vars, BitSet slots, List<Term> out) {
    for (int slot = slots.nextSetBit(0); slot >= 0; slot = slots.nextSetBit(slot + 1)) {
      out.add(vars[slot] instanceof Term value ? value : NOTHING);
    }
  }

  /** Puts a new agent into a saved state. Its mailbox must be filled first. */
  void restore(Agent agent, Term saved, Turn turn) {
    Iterator<Term> in = saved.asList().iterator();
    var unfinished = new ArrayDeque<Strand>();
    if (in.next().asBoolean()) {
      turn.stage.retire(agent);
    } else {
      unfinished.add(agent);
    }
    while (!unfinished.isEmpty()) {
      Strand strand = unfinished.remove();
      restoreStrand(strand, in);
      if (strand.state == Strand.FORKED) {
        restoreBranches(strand, in, turn, unfinished);
      } else if (strand.isParked() && strand instanceof Branch branch) {
        Objects.requireNonNull(agent.waiters).add(branch);
      }
    }
    in.forEachRemaining(turn.stage.annex().inputs::add);
  }

  private void restoreStrand(Strand strand, Iterator<Term> in) {
    for (int frames = number(in); frames > 0; frames--) {
      var call = (Call) flow.all.get(number(in));
      strand.vars = restoreSlots(call, liveness.across(call), in);
      strand.caller = new Call.Frame(call, strand);
    }
    Instruction at = flow.all.get(number(in));
    strand.at = at;
    strand.state = (byte) number(in);
    strand.calm = number(in);
    strand.unasked = number(in);
    strand.vars = restoreSlots(at, live(at, strand.state), in);
  }

  private void restoreBranches(
      Strand parent, Iterator<Term> in, Turn turn, Queue<Strand> unfinished) {
    var fork = (Fork) Objects.requireNonNull(parent.at);
    int width = number(in);
    boolean failed = in.next().asBoolean();
    var join = new Join(fork, parent, width);
    Branches table = turn.stage.annex().branches(turn.stage);
    for (int i = 0; i < width; i++) {
      join.branches.add(new Branch(fork, Agent.NO_VARIABLES, join, table));
    }
    // Which operation failed is left out: a run that is shown to a user is played from its start.
    turn.fail(fork, parent);
    for (int i = 0; i < width; i++) {
      Branch branch = join.branches.get(i);
      if (in.next().asBoolean()) {
        branch.vars = restoreSlots(fork, failed ? new BitSet() : liveness.kept(fork, i), in);
        branch.end(!failed, turn);
      } else {
        unfinished.add(branch);
      }
    }
  }

  private @Nullable Term[] restoreSlots(Instruction at, BitSet slots, Iterator<Term> in) {
    var vars = new @Nullable Term[flow.clause(at).frameSize];
    for (int slot = slots.nextSetBit(0); slot >= 0; slot = slots.nextSetBit(slot + 1)) {
      Term value = in.next();
      vars[slot] = NOTHING.equals(value) ? null : value;
    }
    return vars;
  }

  private static int number(Iterator<Term> in) {
    return (int) in.next().asLong();
  }
}
