package parley.runtime;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parley.kernel.AgentName;
import parley.kernel.BadInputException;
import parley.kernel.Cast;
import parley.kernel.Compound;
import parley.kernel.ListTerm;
import parley.kernel.Message;
import parley.kernel.Notation;
import parley.kernel.Protocol;
import parley.kernel.RoleName;
import parley.kernel.Symbol;
import parley.kernel.Term;

/**
 * A live dialogue as the outside agent of a guarded scene. The other agents, or their roles, are
 * its partners. All but the constructor and {@link #ask} runs on the dialogue's thread.
 */
final class SceneRole implements Mind {
  private record Move(String partner, Term content) {}

  private final DialogueDriver driver;
  private final Cast cast;
  private final AgentName self;
  private final Queue<Move> moves = new ArrayDeque<>();
  private @Nullable Move judged;
  private @Nullable Reply reply;

  /** Why the dialogue will send no more, once it has ended. */
  private @Nullable String gone;

  private boolean over;

  SceneRole(DialogueDriver driver, Setup guarded) {
    Protocol protocol = guarded.protocol();
    if (protocol.outsideSeat() < 0) {
      throw new BadInputException(
          null,
          protocol.name() + " must have one agent that is played from outside",
          "set it up as Guarded.of(protocol, role)");
    }
    this.driver = driver;
    this.cast = protocol.cast();
    this.self = cast.agent(protocol.outsideSeat());
  }

  /** Whether a partner's name is that of an agent or a role. */
  boolean knows(String partner) {
    return cast.find(partner) != null || cast.members(new RoleName(partner)).size() > 0;
  }

  Contact contact(String partner) {
    return (performative, args, _) -> {
      var content = new Compound(new Symbol(performative), ListTerm.copyOf(args));
      if (over) {
        driver.drop(content.brief() + " for " + partner + ", whose scene has ended");
      } else {
        moves.add(new Move(partner, content));
        driver.live.hold(partner, true);
        offer();
      }
    };
  }

  /** Sees a message of the scene, on the scene's thread. */
  void watch(Message message) {
    if (message.receiver().equals(self.asText())) {
      driver.cell.submit(() ->
          driver.hear(
              partner(message.sender()),
              driver.message(message.performative(), message.args()),
              null));
    }
  }

  private String partner(String agent) {
    String role = cast.role(cast.seatOf(new AgentName(agent))).asText();
    return !driver.live.has(agent) && driver.live.has(role) ? role : agent;
  }

  @Override
  public void ask(Question question, Reply next) {
    driver.cell.submit(() -> {
      String refusal = question.args().getFirst().asText();
      if (judged instanceof Move move) {
        driver.live.hold(move.partner, false);
        if (!refusal.isEmpty()) {
          driver.cell.engine.notices.accept(
              driver.cell.name() + " is refused: " + Notation.printable(refusal));
          driver.live.bounce(move.partner, refusal);
          gone = gone == null ? null : gone + "; " + refusal;
        }
      }
      judged = null;
      reply = next;
      offer();
    });
  }

  private void offer() {
    if (reply instanceof Reply open && (!moves.isEmpty() || gone != null)) {
      reply = null;
      judged = moves.poll();
      open.answer(judged == null ? Mind.fail(gone) : List.of(judged.partner, judged.content));
    }
  }

  /** The dialogue has ended. */
  void close(@Nullable String failure) {
    gone =
        "the dialogue "
            + driver.cell.name()
            + " has ended"
            + (failure == null ? "" : ": " + failure);
    offer();
  }

  /** The scene has. */
  void ended(Outcome outcome) {
    over = true;
    Stream.concat(cast.agents().stream(), cast.roles().stream())
        .map(Term::asText)
        .filter(driver.live::has)
        .forEach(partner -> {
          driver.live.hold(partner, false);
          driver.live.lose(partner, outcome.isDone() ? null : outcome.reason());
        });
  }
}
