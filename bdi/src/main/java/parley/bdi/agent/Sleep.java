package parley.bdi.agent;

import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.bdi.logic.Frozen;
import parley.bdi.logic.Struct;
import parley.bdi.syntax.Plan;
import parley.kernel.Saved;
import parley.kernel.Text;

/** Saves an agent that is at rest, and makes a new one of the same program what that was. */
public final class Sleep {
  private Sleep() {}

  /** Whether it is at rest, in no question between agents, and in no plan that it has forgotten. */
  public static boolean canSave(Agent agent) {
    return !agent.canMove()
        && agent.intentions.isQuiet()
        && agent.intentions.resting.stream()
            .allMatch(it ->
                it.asker == null
                    && !it.asking
                    && it.frames().allMatch(frame -> agent.plans.knows(frame.plan)));
  }

  /** Saves one that {@linkplain #canSave can be}. */
  public static void save(Agent agent, Saved out) {
    var values = new Frozen.Writer(out);
    agent.beliefs.save(out, values, agent.program.beliefs());
    agent.plans.save(out, values);
    var places = new IdentityHashMap<Plan, Integer>();
    agent.plans.all().forEach(plan -> places.put(plan, places.size()));
    List<Intention> resting = List.copyOf(agent.intentions.resting);
    out.putEach(
        resting,
        it -> {
          out.putEach(
              it.frames().toList().reversed(),
              frame ->
                  save(frame, out.put(Objects.requireNonNull(places.get(frame.plan))), values));
          out.put(it.suspended ? 1 : 0)
              .putEach(
                  it.waiting == null ? List.<String>of() : List.of(it.waiting),
                  words -> out.put(new Text(words)));
        });
    agent.waits.save(resting, out, values);
    out.putEach(
        agent.stops.entrySet(), it -> out.put(new Text(it.getValue())).put(it.getKey().ticket()));
  }

  private static void save(Frame frame, Saved out, Frozen.Writer values) {
    values.put(frame.event);
    values.put(frame.posted);
    values.put(frame.slots);
    out.put(frame.atomic ? 1 : 0).put(frame.next);
    var loops = new ArrayDeque<Frame.Loop>();
    for (Frame.Loop loop = frame.loop; loop != null; loop = loop.outer()) {
      loops.push(loop);
    }
    out.putEach(
        loops,
        loop -> {
          values.put(loop.before());
          out.putEach(loop.rounds(), values::put);
        });
  }

  /** Restores into one that has not yet made a cycle. */
  public static void restore(Agent agent, Saved in) {
    var values = new Frozen.Reader(in);
    agent.begun = true;
    agent.beliefs.restore(in, values, agent.program.beliefs());
    agent.plans.restore(in, values);
    List<Intention> resting =
        in.list(() -> {
          var it = new Intention();
          in.each(() -> it.top = frame(agent.plans.all().get(in.index()), it.top, in, values));
          it.suspended = in.index() == 1;
          in.each(() -> it.waiting = in.term().asText());
          return it;
        });
    agent.waits.restore(resting, in, values);
    resting.forEach(agent.intentions::place);
    in.each(() -> {
      String status = in.term().asText();
      agent.stops.put(agent.world.restore(in.index(), () -> agent.stopAll(status)), status);
    });
  }

  private static Frame frame(Plan plan, @Nullable Frame below, Saved in, Frozen.Reader values) {
    var frame =
        new Frame(
            plan,
            (Struct) values.value(),
            (Struct) values.optional(),
            values.slots(),
            below,
            in.index() == 1);
    frame.next = in.index();
    in.each(() ->
        frame.loop =
            new Frame.Loop(values.slots(), new ArrayDeque<>(in.list(values::slots)), frame.loop));
    return frame;
  }
}
