package parley.scenes.machine;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parley.kernel.AgentName;
import parley.kernel.Cast;
import parley.kernel.Span;
import parley.kernel.Term;

/** {@code message => agent(name, role)}: never blocks, and fails if nobody matches. Rule 9. */
public final class Send extends Instruction {
  private static final int NOBODY = -1;

  final Channel channel;
  final Template body;
  final Template name;
  final Template role;
  private final boolean toAll;
  private final boolean anyRole;
  private final Cast cast;
  private final Audiences audiences;
  private final Property @Nullable [] watchers;

  /** The seat of the receiver, where the address is all constants. */
  private final int fixed;

  /** Those whom {@code _} reaches, sender included, where the role is no variable. */
  private final int @Nullable [] audience;

  public Send(
      Channel channel,
      Template body,
      Template name,
      Template role,
      Audiences audiences,
      List<Property> properties,
      Span span) {
    super(span);
    this.channel = channel;
    this.body = body;
    this.name = name;
    this.role = role;
    this.cast = audiences.cast;
    this.audiences = audiences;
    Property[] watching =
        properties.stream().filter(p -> p.watches(channel)).toArray(Property[]::new);
    this.watchers = watching.length == 0 ? null : watching;
    this.toAll = name.isWildcard();
    this.anyRole = role.isWildcard();
    boolean fixedRole = role.isWildcard() || role.constant() != null;
    this.fixed = fixedRole && name.constant() != null ? addressee(new Term[0]) : NOBODY;
    this.audience = fixedRole && name.isWildcard() ? audiences.of(role.constant()) : null;
  }

  @Override
  @Nullable Instruction execute(Strand strand, Turn turn) {
    Term content = body.value(strand.vars);
    int to = fixed;
    if (to == NOBODY) {
      if (toAll) {
        return broadcast(strand, content, turn);
      }
      to = addressee(strand.vars);
      if (to == NOBODY) {
        return turn.fail(this, strand);
      }
    }
    boolean watched = admit(content, 1, turn);
    deliver(strand, to, content, turn, watched, 0);
    strand.acted();
    return turn.giveWay(strand, next);
  }

  private int addressee(@Nullable Term[] vars) {
    Term wanted = anyRole ? null : role.value(vars);
    int seat = name.value(vars) instanceof AgentName agent ? cast.seatOf(agent) : NOBODY;
    return seat != NOBODY && (wanted == null || Template.same(cast.role(seat), wanted))
        ? seat
        : NOBODY;
  }

  private @Nullable Instruction broadcast(Strand strand, Term content, Turn turn) {
    Seat self = strand.agent.seat;
    Term wanted = anyRole ? null : role.value(strand.vars);
    int[] seats = audience != null ? audience : audiences.of(wanted);
    int left = seats.length - (wanted == null || Template.same(self.role(), wanted) ? 1 : 0);
    if (left == 0) {
      return turn.fail(this, strand);
    }
    boolean watched = admit(content, left, turn);
    turn.fuel -= left;
    for (int to : seats) {
      if (to != self.index()) {
        deliver(strand, to, content, turn, watched, --left);
      }
    }
    strand.acted();
    return turn.giveWay(strand, next);
  }

  /** The seats that it may ever reach. */
  IntStream reach() {
    return fixed != NOBODY ? IntStream.of(fixed) : IntStream.of(audiences.of(role.constant()));
  }

  /** Holds a send to the properties and the budget, and says whether anyone is watching. */
  private boolean admit(Term content, int receivers, Turn turn) {
    if (watchers != null && turn.stage.annex().guarded) {
      for (Property property : watchers) {
        turn.stage.annex().monitor(property).sending(channel, content, span);
      }
    }
    return turn.sending(receivers);
  }

  private void deliver(Strand strand, int to, Term content, Turn turn, boolean watched, int later) {
    Seat from = strand.agent.seat;
    turn.agents[to].deliver(new Letter(channel, from, content), strand, turn);
    if (watched) {
      turn.effects.sent(from.index(), to, channel.performative, channel.args(content), later);
    }
  }

  @Override
  String whyFailed(@Nullable Term[] vars, Program program) {
    Term to = name.known(vars);
    String why = "no agent matches agent(" + Reports.address(name, role, vars) + ")";
    return to == null || to instanceof AgentName
        ? why + (to == null ? ", where _ leaves the sender out" : "")
        : why + ": only a decision or input whose type is a role gives an agent";
  }
}
