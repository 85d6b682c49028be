package parley.strobe;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.kernel.Limits;
import parley.scheme.heap.Constant;
import parley.scheme.heap.Lists;
import parley.scheme.heap.Store;
import parley.scheme.heap.Wrong;
import parley.scheme.number.Arithmetic;

/** Takes messages in, and gives each newcomer an environment. */
record Reception(Agent agent, Roster roster) {
  /** Why a message cannot be taken, or null if it can. */
  @Nullable String refusal(Letter letter) {
    if (letter.isTooLarge()) {
      return "this message is longer than the limit of "
          + Limits.show(Letter.LENGTH)
          + " characters, or "
          + Limits.show(Letter.NAME)
          + " for a name";
    }
    if (!(roster.find(letter.partner()) instanceof Partner known)) {
      return roster.isFull() || agent.isFull()
          ? "this agent has no room for another partner"
          : null;
    }
    return !known.inbox.isEmpty()
            && (known.waitingBytes + letter.weight() > Rations.WAITING || agent.isFull())
        ? "too many messages of this partner are waiting"
        : null;
  }

  void queue(Letter letter, @Nullable Object token) {
    var priority = new double[1];
    Store store = agent.scheme.store;
    if (agent.errands.hasHook("priority")) {
      agent.errands.hook(
          "priority",
          letter.partner(),
          () -> List.of(Words.message(agent.scheme.realm, letter, false)),
          value -> {
            if (!Arithmetic.isNumber(value)) {
              throw new Wrong("a priority is a number, and not", value);
            }
            priority[0] = Arithmetic.inexact(store, value);
          });
    }
    Partner partner = roster.named(letter.partner());
    roster.met.add(partner.name);
    roster.post(partner, letter, token, priority[0]);
  }

  /** The three ways of section 3.3.3. It gives null if the hook has failed. */
  @Nullable Environment welcome(Partner newcomer) {
    var choice = new ArrayList<Object>();
    if (agent.errands.hasHook("environment-for")) {
      agent.errands.hook(
          "environment-for",
          newcomer.name,
          () -> List.of(newcomer.name),
          value -> choice.addAll(choice(value)));
    } else {
      choice.add("global");
    }
    if (choice.size() == 1) {
      roster.settle(newcomer, copy(agent.global));
    } else if (!choice.isEmpty()) {
      Partner other = roster.named((String) choice.getLast());
      if (other.environment == null) {
        roster.settle(other, copy(agent.global));
      }
      Environment theirs = Objects.requireNonNull(other.environment);
      if (newcomer.environment == null) {
        roster.settle(newcomer, choice.getFirst().equals("shared-with") ? theirs : copy(theirs));
      }
    }
    roster.met.add(newcomer.name);
    return newcomer.environment;
  }

  private List<Object> choice(Object value) {
    if (value.equals("global") || value == Constant.UNSPECIFIED) {
      return List.of("global");
    }
    if (Lists.elements(agent.scheme.store, value) instanceof List<Object> parts
        && parts.size() == 2
        && List.of("clone-of", "shared-with").contains(parts.getFirst())
        && parts.getLast() instanceof String) {
      return parts;
    }
    throw new Wrong(
        "environment-for must give 'global, (clone-of name) or (shared-with name), and not", value);
  }

  private Environment copy(Environment original) {
    return new Environment(agent.scheme.store.fork(original.world));
  }
}
