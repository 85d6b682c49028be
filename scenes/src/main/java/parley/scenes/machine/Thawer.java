package parley.scenes.machine;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;
import parley.kernel.KindException;
import parley.kernel.Saved;
import parley.kernel.Term;

/**
 * Makes a stage of what a {@link Freezer} has given, and reads in the order in which that wrote.
 */
final class Thawer {
  private final Program program;
  private final Flow flow;
  private final Saved in;
  private final Stage stage;
  private final Branches table;

  private Thawer(Program program, Saved in) {
    this.program = program;
    this.flow = program.flow();
    this.in = in;
    this.stage =
        new Stage(program, Arrays.stream(program.seats).map(Agent::new).toArray(Agent[]::new));
    this.table = stage.annex().branches(stage);
  }

  static Stage thaw(Program program, Saved in) {
    if (in.term().asLong() != program.flow().fingerprint()) {
      throw new KindException("it is of other instructions");
    }
    var thawer = new Thawer(program, in);
    Annex annex = thawer.stage.annex();
    annex.guarded = true;
    annex.inputs.addAll(thawer.terms());
    in.each(() -> annex.record(in.term().asText(), in.term()));
    program.properties.forEach(it -> annex.monitor(it).restore(in.term()));
    Arrays.stream(thawer.stage.agents).forEach(thawer::agent);
    thawer.strands().forEach(annex.idlers()::add);
    thawer.table.freeTheRest();
    return thawer.stage;
  }

  private void agent(Agent agent) {
    in.each(() ->
        agent.append(
            new Letter(program.channels.get(in.index()), program.seats[in.index()], in.term())));
    var strands = new ArrayDeque<Strand>(List.of(agent));
    while (strands.poll() instanceof Strand strand) {
      strand(strand);
      if (strand.state == Strand.FORKED) {
        strands.addAll(((Join) Objects.requireNonNull(strand.at)).branches);
      }
    }
    if (agent.waiters instanceof Waiters waiters) {
      waiters.changes = in.term().asLong();
      waiters.restless.addAll(branches());
      in.each(() -> {
        var byKey = new HashMap<List<Term>, SequencedSet<Branch>>();
        waiters.wanting.put(selector(), byKey);
        in.each(() -> byKey.put(terms(), branches()));
      });
    }
  }

  private void strand(Strand strand) {
    byte state = (byte) in.index();
    if (state == Strand.FINISHED) {
      strand.vars = slots();
      strand.state = state;
      if (strand instanceof Agent agent) {
        stage.retire(agent);
      }
      return;
    }
    in.each(() -> {
      var call = (Call) instruction();
      strand.vars = slots();
      strand.caller = new Call.Frame(call, strand);
    });
    strand.vars = slots();
    strand.calm = in.index();
    strand.unasked = in.index();
    if (strand instanceof Branch branch) {
      branch.changesSeen = in.term().asLong();
      branch.misses =
          in.term().asBoolean() ? in.list(() -> new Branch.Miss(selector(), terms())) : null;
    }
    strand.at = instruction();
    strand.state = state;
    if (state == Strand.FORKED) {
      join((Fork) strand.at, strand);
    } else if (state == Strand.ASKING || state == Strand.TIMED) {
      stage.awaited++;
    }
  }

  private void join(Fork fork, Strand parent) {
    List<Integer> tickets = in.list(in::index);
    var join = new Join(fork, parent, (int) tickets.stream().filter(ticket -> ticket >= 0).count());
    for (int ticket : tickets) {
      join.branches.add(new Branch(fork, Agent.NO_VARIABLES, join, it -> table.put(ticket, it)));
    }
    if (in.term().asBoolean()) {
      Instruction failed = instruction();
      String reason = in.term().asText();
      join.failure =
          new Failure(failed instanceof Ask ask ? new Ask.Declined(ask, reason) : failed, slots());
    }
  }

  private Selector selector() {
    var selector = new Selector((Receive) instruction(), new BitSet());
    terms().forEach(bit -> selector.bound().set((int) bit.asLong()));
    return selector;
  }

  private @Nullable Term[] slots() {
    var vars = new @Nullable Term[in.index()];
    in.each(() -> vars[in.index()] = in.term());
    return vars;
  }

  private SequencedSet<Branch> branches() {
    return new LinkedHashSet<>(strands().stream().map(Branch.class::cast).toList());
  }

  private List<Strand> strands() {
    return in.list(() -> stage.strand(in.index()));
  }

  private List<Term> terms() {
    return in.list(in::term);
  }

  private Instruction instruction() {
    return flow.all.get(in.index());
  }
}
