package parley.bdi.agent;

import java.util.List;
import java.util.stream.Collectors;
import parley.bdi.logic.Printer;
import parley.bdi.logic.Struct;
import parley.kernel.Limits;

/**
 * The internal actions on the agent itself: its words, its waits, its beliefs and its intentions.
 */
final class AgentActions {
  private AgentActions() {}

  /** {@code .stopMAS(Millis, Status)}, with both optional. */
  private static void stop(Call call) {
    Agent agent = call.agent;
    String status = call.arity() < 2 || call.number(1) == 0 ? "" : call.value(1).toString();
    if (call.arity() > 0 && call.number(0) > 0) {
      long millis = (long) Math.min(call.number(0), Limits.DURATION);
      agent.stops.put(agent.world.after(millis, () -> agent.stopAll(status)), status);
    } else {
      agent.stopAll(status);
    }
  }

  static void addTo(Actions actions) {
    for (String name : List.of(".print", ".println")) {
      actions.addEffect(
          name,
          0,
          Actions.MANY,
          it ->
              it.agent.world.print(
                  it.agent.name,
                  it.values(it.arity()).stream()
                      .map(Printer::plain)
                      .collect(Collectors.joining())));
    }
    actions.addEffect(".printf", 1, Actions.MANY, Patterns::printf);
    actions.add(".my_name", 1, 1, it -> it.gives(Struct.atom(it.agent.name)));
    actions.add(
        ".all_names",
        1,
        1,
        it -> it.gives(it.agent.world.names().stream().map(Struct::atom).toList()));
    actions.add(".fail", 0, Actions.MANY, _ -> false);
    actions.addEffect(".stopMAS", 0, 2, AgentActions::stop);
    actions.addEffect(".send", 3, 5, it -> it.agent.mail.send(it));
    actions.addEffect(".broadcast", 2, 2, it -> it.agent.mail.broadcast(it));
    actions.addEffect(".wait", 1, 3, it -> it.agent.waits.begin(it));
    actions.addEffect(".abolish", 1, 1, it -> it.agent.alone(it).beliefs.abolish(it.value(0)));
    actions.addEffect(
        ".add_plan",
        1,
        3,
        it ->
            it.agent
                .alone(it)
                .plans
                .learn(it.value(0), it.arity() == 3 && it.text(2).equals("begin")));
    actions.add(".remove_plan", 1, 1, it -> it.agent.alone(it).plans.forget(it.value(0)));
    actions.add(
        ".desire", 1, 1, it -> it.offers(it.value(0), it.agent.intentions.goals(true).iterator()));
    actions.add(
        ".intend", 1, 1, it -> it.offers(it.value(0), it.agent.intentions.goals(false).iterator()));
    actions.addEffect(
        ".drop_desire", 1, 1, it -> it.agent.alone(it).intentions.drop(it.value(0), true, true));
    actions.addEffect(
        ".drop_intention",
        1,
        1,
        it -> it.agent.alone(it).intentions.drop(it.value(0), false, true));
    actions.addEffect(
        ".drop_event", 1, 1, it -> it.agent.alone(it).intentions.drop(it.value(0), true, false));
    actions.addEffect(
        ".drop_all_desires", 0, 0, it -> it.agent.alone(it).intentions.drop(null, true, true));
    actions.addEffect(
        ".drop_all_intentions", 0, 0, it -> it.agent.alone(it).intentions.drop(null, false, true));
    actions.addEffect(
        ".drop_all_events", 0, 0, it -> it.agent.alone(it).intentions.drop(null, true, false));
    actions.addEffect(
        ".succeed_goal", 1, 1, it -> it.agent.alone(it).intentions.end(it.value(0), true));
    actions.addEffect(
        ".fail_goal", 1, 1, it -> it.agent.alone(it).intentions.end(it.value(0), false));
    actions.addEffect(
        ".suspend",
        0,
        1,
        it -> it.agent.alone(it).intentions.suspend(it.arity() == 0 ? null : it.value(0), true));
    actions.addEffect(
        ".resume", 1, 1, it -> it.agent.alone(it).intentions.suspend(it.value(0), false));
  }
}
