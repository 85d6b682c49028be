package parley.bdi.plans;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.commitments.rules.Action;
import parley.commitments.rules.Effect;
import parley.commitments.rules.Formula;
import parley.commitments.rules.Shape;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Type;

/** What one action of a machine maps to. */
final class ActionPlans {
  private final Action action;
  private final String role;
  private final boolean timed;
  private final Wording wording;
  private final Conditions conditions;
  private final List<String> parameters;
  private final String act;

  /** Takes whether any commitment of the machine has a deadline. */
  ActionPlans(Action action, Symbol role, Platform platform, boolean timed) {
    this.action = action;
    this.role = Wording.atom(role);
    this.timed = timed;
    List<Action.Parameter> declared = action.parameters();
    this.wording =
        new Wording(
            Stream.concat(
                action.precondition().facts(), action.effects().stream().map(Effect::fact)),
            declared.size(),
            action.place());
    this.conditions = new Conditions(wording, platform);
    this.parameters =
        IntStream.range(0, declared.size())
            .mapToObj(slot -> wording.value(new Shape.Variable(slot, declared.get(slot).name())))
            .toList();
    this.act = Wording.call(Wording.atom(action.name()), parameters);
  }

  /**
   * The performer's plan. Its context is the precondition, that the action would change something,
   * and the user's own condition.
   */
  String perform() {
    var context = new ArrayList<String>();
    List<Formula> parts = ((Formula.All) action.precondition()).parts();
    List<Formula> denials = parts.stream().filter(Formula::denies).toList();
    for (Formula part : denials) {
      if (IntStream.range(0, parameters.size()).anyMatch(part::binds)) {
        context.add(conditions.of(Conditions.demands(part)));
        wording.afresh();
      }
    }
    parts.stream().filter(it -> !it.denies()).map(conditions::of).forEach(context::add);
    if (IntStream.range(0, parameters.size()).anyMatch(this::isLeftToUser)) {
      context.add("(.ground(%1$s) | i_propose(%1$s) & .ground(%1$s))".formatted(act));
    }
    IntStream.range(0, parameters.size()).mapToObj(this::type).forEach(context::add);
    denials.stream().map(conditions::of).forEach(context::add);
    context.add(changes());
    context.add("not i_decline(" + act + ")");
    return "+!act([%s|_])\n   : %s\n  <- !cm_perform(%s).\n"
        .formatted(Wording.atom(action.name()), Conditions.all(context.stream()), act);
  }

  private boolean isLeftToUser(int slot) {
    return action.parameters().get(slot).values() == null && !action.precondition().binds(slot);
  }

  /** A rule that gives first values to the parameters that nothing else does, if there are any. */
  @Nullable String proposal() {
    List<String> choices =
        IntStream.range(0, parameters.size())
            .filter(this::isLeftToUser)
            .mapToObj(slot -> {
              Action.Parameter parameter = action.parameters().get(slot);
              return ".member(%s, %s)"
                  .formatted(
                      parameters.get(slot),
                      Wording.list(
                          parameter.samples().stream()
                              .limit(Math.max(1, parameter.likely().size()))
                              .map(wording::constant)));
            })
            .toList();
    return choices.isEmpty()
        ? null
        : "i_propose(" + act + ") :- " + Conditions.all(choices.stream()) + ".";
  }

  private String type(int slot) {
    String name = parameters.get(slot);
    Action.Parameter parameter = action.parameters().get(slot);
    if (parameter.values() instanceof List<Term> values) {
      return "cm_one_of("
          + name
          + ", "
          + Wording.list(values.stream().map(wording::constant))
          + ")";
    }
    return switch (parameter.type()) {
      case Type.Range(long low, long high) ->
          ".number(%1$s) & %1$s == math.floor(%1$s) & %1$s >= %2$s & %1$s <= %3$s"
              .formatted(name, low, high);
      case Type.Basic.NUMBER -> ".number(" + name + ")";
      case Type.Basic.TEXT -> ".string(" + name + ")";
      default -> "true";
    };
  }

  private String changes() {
    var added = new ArrayList<String>();
    var ways = new ArrayList<String>();
    var provisos = new ArrayList<String>();
    for (Effect effect : action.effects()) {
      switch (effect) {
        case Effect.Add it -> added.add(conditions.holds(it.fact()));
        case Effect.Delete it -> ways.add(wording.afresh().fact(it.fact()) + "[source(_)]");
        case Effect.Close it -> {
          provisos.add(conditions.open(it.fact()));
          if (it.successor() instanceof Shape.Node next) {
            provisos.add(
                "%s \\== %s & not cm_closed(%s)"
                    .formatted(
                        wording.fact(next), wording.fact(it.fact()), wording.fact(next.base())));
          }
        }
      }
    }
    if (!added.isEmpty()) {
      ways.addFirst(
          added.size() == 1
              ? "not " + added.getFirst()
              : "not (" + String.join(" & ", added) + ")");
    }
    return Conditions.all(provisos.isEmpty() ? Stream.of(Conditions.any(ways)) : provisos.stream());
  }

  /** The plan by which each role, its performer too, takes it in. */
  String receive() {
    String context = conditions.of(action.precondition());
    return "+!receive(%s, %s)%s\n  <- %s.\n"
        .formatted(
            role,
            act,
            context.equals("true") ? "" : "\n   : " + context,
            effects(action.effects(), wording, timed));
  }

  /** The rule by which an arbiter knows that it is still enabled. */
  String enabled() {
    return "cm_enabled(%s, %s) :- %s.\n"
        .formatted(
            role, act, Conditions.all(Stream.of(conditions.of(action.precondition()), changes())));
  }

  /** The steps of some effects, with the deletions first. */
  static String effects(List<Effect> effects, Wording wording, boolean timed) {
    var steps = new ArrayList<String>();
    for (Effect effect : effects) {
      if (effect instanceof Effect.Delete(Shape fact)) {
        steps.add(".abolish(" + wording.afresh().fact(fact) + ")");
      }
    }
    if (timed && !steps.isEmpty()) {
      steps.add("!cm_watch");
    }
    for (Effect effect : effects) {
      switch (effect) {
        case Effect.Add(Shape fact, long within) ->
            steps.add(
                within == Effect.NO_DEADLINE
                    ? "+" + wording.fact(fact)
                    : "!cm_promise(" + wording.fact(fact) + ", " + within + ")");
        case Effect.Close it -> {
          if (it.successor() instanceof Shape next) {
            steps.add(
                timed
                    ? "!cm_pass_on(" + wording.fact(it.fact()) + ", " + wording.fact(next) + ")"
                    : "+" + wording.fact(next));
          }
          steps.add("+" + wording.fact(it.mark()));
        }
        case Effect.Delete _ -> {}
      }
    }
    return steps.isEmpty() ? "true" : String.join("; ", steps);
  }
}
