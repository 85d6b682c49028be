package parley.commitments.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import parley.commitments.rules.Action;
import parley.commitments.rules.Closure;
import parley.commitments.rules.Effect;
import parley.commitments.rules.Formula;
import parley.commitments.rules.Shape;
import parley.commitments.syntax.Tokens.Kind;
import parley.commitments.syntax.Tokens.Token;
import parley.kernel.BadInputException;
import parley.kernel.Int;
import parley.kernel.Limits;
import parley.kernel.Span;
import parley.kernel.Symbol;
import parley.kernel.Term;
import parley.kernel.Type;

/** Reads one action, or the effects of {@code initially}, and holds them to the static rules. */
final class ActionParser {
  private static final List<String> RESERVED = List.of("wait", "done", Action.BREACH.asText());
  private static final Map<String, Type> TYPES =
      Map.of(
          "any",
          Type.Basic.ANY,
          "number",
          Type.Basic.NUMBER,
          "text",
          Type.Basic.TEXT,
          "boolean",
          Type.Basic.BOOLEAN);

  private static final int WAYS = 100_000;

  private final Tokens in;
  private final List<Symbol> roles;
  private final FactParser facts;
  private final List<Action.Parameter> parameters = new ArrayList<>();
  private final List<Formula> preconditions = new ArrayList<>();

  ActionParser(Tokens in, List<Symbol> roles, FactParser facts) {
    this.in = in;
    this.roles = roles;
    this.facts = facts;
  }

  Action action(int index) {
    Token name = in.take();
    if (RESERVED.contains(name.text())) {
      throw new BadInputException(
          name.span(),
          "an action cannot be named " + name.text(),
          "that word has a meaning of its own");
    }
    in.expect("(");
    if (!in.at(Kind.WORD) || in.at("_")) {
      throw in.expected("the role that performs it");
    }
    Shape role = facts.role();
    while (in.skip(",")) {
      parameter();
    }
    in.expect(")");
    if (in.skip(":")) {
      preconditions.add(facts.formula());
    }
    in.expect("=>");
    List<Effect> effects = in.separated("&", () -> effect(role));
    var precondition = new Formula.All(preconditions);
    double ways =
        IntStream.range(0, parameters.size())
            .filter(slot -> !precondition.binds(slot))
            .mapToDouble(slot ->
                parameters.get(slot).values() instanceof List<Term> values ? values.size() : 1)
            .reduce(1, (a, b) -> a * b);
    if (ways > WAYS || parameters.size() > FactParser.VARIABLES) {
      throw new BadInputException(
          name.span(),
          "this is past the limit of "
              + FactParser.VARIABLES
              + " parameters, or of "
              + Limits.show(WAYS)
              + " ways to choose their values",
          "a parameter of the type `number`, or of none, is left to the mind");
    }
    return new Action(
        index,
        new Symbol(name.text()),
        roles.indexOf(((Shape.Value) role).term()),
        parameters,
        precondition,
        effects,
        facts.slots(),
        name.span());
  }

  private void parameter() {
    Token name = in.expect(Kind.VARIABLE, "a parameter, such as $order");
    Type type = in.skip(":") ? type() : Type.Basic.ANY;
    facts.declare(
        name, type instanceof Type.OneOf(List<Term> choices) && roles.containsAll(choices));
    parameters.add(new Action.Parameter(name.text(), type));
  }

  private Type type() {
    Token first = in.peek();
    if (in.skip("{")) {
      List<Term> choices =
          in.separated(
              ",",
              () ->
                  FactParser.constant(
                      (in.at(Kind.NUMBER) || in.at(Kind.TEXT))
                          ? in.take()
                          : in.expect(Kind.WORD, "a value")));
      in.expect("}");
      return new Type.OneOf(choices.stream().distinct().toList());
    } else if (in.at(Kind.NUMBER)) {
      Term low = FactParser.constant(in.take());
      in.expect("..");
      Term high = FactParser.constant(in.expect(Kind.NUMBER, "a number"));
      if (!(low instanceof Int && high instanceof Int) || low.asLong() > high.asLong()) {
        throw new BadInputException(
            in.since(first), "a range goes from one whole number up to another", null);
      }
      return new Type.Range(low.asLong(), high.asLong());
    } else if (in.skip("role")) {
      return new Type.OneOf(List.copyOf(roles));
    } else if (in.at(Kind.WORD) && TYPES.get(first.text()) instanceof Type basic) {
      in.take();
      return basic;
    }
    throw in.expected("a type: {a, b}, 1..10, number, text, boolean, role or any");
  }

  private Effect effect(Shape performer) {
    if (in.skip("-")) {
      return new Effect.Delete(facts.fact());
    }
    for (Closure how : Closure.values()) {
      if (how != Closure.BREACH && in.skipBeforeWord(how.toString())) {
        return closure(how, performer);
      }
    }
    Token first = in.peek();
    Effect effect = addition();
    if (effect.fact() instanceof Shape.Node it
        && Closure.marked(it.name()) != null
        && it.args().getFirst() instanceof Shape.Node closed
        && closed.isCommitment()) {
      throw new BadInputException(
          in.since(first),
          "an action cannot add the fact that closes a commitment",
          "write release, cancel, delegate or assign; a breach comes of a deadline");
    }
    return effect;
  }

  Effect addition() {
    Token first = in.peek();
    Effect.Add effect = facts.addition();
    check(effect.fact(), in.since(first));
    return effect;
  }

  private Effect closure(Closure how, Shape performer) {
    Token first = in.peek();
    Shape.Node commitment = facts.commitment();
    Span place = in.since(first);
    check(commitment, place);
    if (!commitment.args().get(how.isDebtors() ? 0 : 1).equals(performer)) {
      throw new BadInputException(
          place,
          "only its " + (how.isDebtors() ? "debtor" : "creditor") + " can " + how + " a commitment",
          null);
    }
    Shape heir = null;
    if (how.hasHeir()) {
      in.expect("to");
      Token role = in.peek();
      heir = facts.role();
      checkRole(heir, role.span());
    }
    preconditions.add(new Formula.Holds(commitment));
    return new Effect.Close(how, commitment, heir);
  }

  /** Every copy must add the same fact, so it can depend on nothing but the message. */
  private void check(Shape fact, Span place) {
    fact.variables()
        .filter(it -> it.slot() >= parameters.size())
        .findFirst()
        .ifPresent(it -> {
          throw new BadInputException(
              place,
              (it.name().equals("_") ? "_" : "$" + it.name()) + " has no value here",
              "make it a parameter, after the action's role");
        });
    if (fact instanceof Shape.Node it && it.isCommitment()) {
      checkRole(it.args().get(0), place);
      checkRole(it.args().get(1), place);
    }
  }

  private void checkRole(Shape role, Span place) {
    if (!facts.isRole(role)) {
      throw new BadInputException(
          place, "only a role can owe or be owed", "declare the parameter as in ($who: role)");
    }
  }
}
