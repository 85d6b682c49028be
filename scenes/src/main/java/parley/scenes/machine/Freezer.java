package parley.scenes.machine;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parley.kernel.Bool;
import parley.kernel.Saved;
import parley.kernel.Term;
import parley.kernel.Text;

/**
 * Turns a whole stage that is at rest into terms, so that a {@link Thawer} makes one which goes on
 * exactly as it would. The checker's {@link Snapshots} merge states that are merely alike.
 */
final class Freezer {
  private final Flow flow;
  private final Saved out = new Saved();

  private Freezer(Flow flow) {
    this.flow = flow;
  }

  static Saved freeze(Stage stage) {
    var freezer = new Freezer(stage.program.flow());
    Saved out = freezer.out;
    Annex annex = stage.annex();
    out.put(freezer.flow.fingerprint()).putEach(annex.inputs, out::put);
    out.putEach(
        annex.results().entrySet(), it -> out.put(new Text(it.getKey())).put(it.getValue()));
    stage.program.properties.forEach(it -> out.put(annex.monitor(it).save(_ -> false)));
    Arrays.stream(stage.agents).forEach(freezer::agent);
    freezer.tickets(annex.idlers().listed().filter(it -> it.state != Strand.FINISHED).toList());
    return out;
  }

  private void agent(Agent agent) {
    out.putEach(
        agent.unread().toList(),
        it -> out.put(it.channel.number).put(it.from.index()).put(it.body));
    agent.strands().forEach(this::strand);
    if (agent.waiters instanceof Waiters waiters) {
      out.put(waiters.changes);
      tickets(waiters.restless);
      out.putEach(
          waiters.wanting.entrySet(),
          wanted -> {
            selector(wanted.getKey());
            out.putEach(
                wanted.getValue().entrySet(),
                it -> {
                  out.putEach(it.getKey(), out::put);
                  tickets(it.getValue());
                });
          });
    }
  }

  private void strand(Strand strand) {
    out.put(strand.state);
    if (strand.state == Strand.FINISHED) {
      slots(strand.vars);
      return;
    }
    var frames = new ArrayDeque<Call.Frame>();
    for (Call.Frame frame = strand.caller; frame != null; frame = frame.caller) {
      frames.push(frame);
    }
    out.putEach(
        frames,
        frame -> {
          instruction(frame.call);
          slots(frame.vars);
        });
    slots(strand.vars);
    out.put(strand.calm).put(strand.unasked);
    if (strand instanceof Branch branch) {
      out.put(branch.changesSeen).put(Bool.of(branch.misses != null));
      if (branch.misses != null) {
        out.putEach(
            branch.misses,
            miss -> {
              selector(miss.selector());
              out.putEach(miss.key(), out::put);
            });
      }
    }
    if (strand.at instanceof Join join) {
      join(join);
    } else {
      instruction(Objects.requireNonNull(strand.at));
    }
  }

  private void join(Join join) {
    instruction(join.fork);
    out.putEach(
        join.branches, branch -> out.put(branch.state == Strand.FINISHED ? -1 : branch.ticket()));
    out.put(Bool.of(join.hasFailed()));
    if (join.failure instanceof Failure failure) {
      instruction(failure.instruction instanceof Ask.Declined it ? it.ask : failure.instruction);
      out.put(new Text(failure.instruction instanceof Ask.Declined it ? it.reason : ""));
      slots(failure.vars);
    }
  }

  private void selector(Selector selector) {
    instruction(selector.receive());
    out.putEach(selector.bound().stream().boxed().toList(), bit -> out.put(bit));
  }

  private void slots(@Nullable Term[] vars) {
    List<Integer> bound =
        IntStream.range(0, vars.length).filter(slot -> vars[slot] != null).boxed().toList();
    out.put(vars.length)
        .putEach(bound, slot -> out.put(slot).put(Objects.requireNonNull(vars[slot])));
  }

  private void tickets(Collection<? extends Strand> strands) {
    out.putEach(strands, strand -> out.put(strand.ticket()));
  }

  private void instruction(Instruction it) {
    out.put(flow.number(it));
  }
}
