package parley.aide;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import parley.aide.notation.Fields;
import parley.aide.relay.Delivery;
import parley.aide.relay.Letter;
import parley.aide.relay.Receiver;
import parley.aide.relay.Relay;
import parley.aide.trust.Names;
import parley.checker.guard.Guarded;
import parley.kernel.AgentName;
import parley.kernel.Decision;
import parley.kernel.KindException;
import parley.kernel.Term;
import parley.kernel.steering.Explorable;
import parley.runtime.Mind;
import parley.runtime.Parley;
import parley.runtime.Setup;
import parley.runtime.cell.Scheduler;

/**
 * The name under which scenes reach the network. An agent of a scene is a part of that name:
 * outside agents hear from {@code Auction/Seller}, and write to it.
 */
public final class Embassy implements AutoCloseable {
  private final Network network;
  private final Map<String, Player> players = new ConcurrentHashMap<>();
  private final Relay relay;

  Embassy(Network network, String name) throws IOException {
    this.network = network;
    relay = network.register(name, new Door(), Member.ROOM);
  }

  /**
   * A mind that is an agent of the network. It gets each decision as a question, such as {@code
   * quote(paint)}. A refusal is <i>fail</i>; if it cannot be reached, the mind broke.
   *
   * @throws KindException if that is no agent's name
   */
  public Mind mind(String agent) {
    var mind = new RemoteMind(relay, Names.forAgent(agent));
    relay.open();
    return mind;
  }

  /**
   * Prepares a scene in which outside agents send the messages of some of its agents. They may send
   * only what the protocol allows. It is good for one conversation.
   *
   * @param outside the name on the network of each such agent of the scene
   * @throws KindException if one is no agent's name, or plays two parts
   */
  public Setup setUp(Parley parley, Explorable protocol, Map<AgentName, String> outside) {
    var byPart = new HashMap<String, Player>();
    var seats = new HashSet<Integer>();
    outside.forEach((part, name) -> {
      var player = new Player(relay, Names.forAgent(name));
      if (protocol.cast().seatOf(part) < 0) {
        throw new KindException(protocol.name() + " has no agent " + part);
      } else if (players.putIfAbsent(player.name, player) != null) {
        throw new KindException(player.name + " can play only one agent");
      }
      byPart.put(part.asText(), player);
      seats.add(protocol.cast().seatOf(part));
    });
    Mind moves =
        (question, reply) ->
            Objects.requireNonNull(byPart.get(question.agent())).ask(question, reply);
    relay.open();
    return parley
        .setUp(new Guarded(protocol, seats))
        .reserve(Decision.MOVE, moves)
        .onEnd(_ ->
            byPart
                .values()
                .forEach(player -> {
                  players.remove(player.name, player);
                  player.dismiss();
                }))
        .watch(message -> {
          if (byPart.get(message.receiver()) instanceof Player player) {
            player.forward(message);
          }
        });
  }

  /** Gives the name up, once all that was sent under it is delivered or has come back. */
  @Override
  public void close() {
    Scheduler.checkMayBlock("close()");
    network.leave(relay).join();
  }

  private final class Door implements Receiver {
    @Override
    public void receive(Delivery delivery) {
      Letter letter = delivery.letter();
      if (players.get(letter.peer()) instanceof Player player) {
        player.receive(delivery);
      } else {
        delivery.reject(letter.peer() + " plays no part in a conversation here");
      }
    }

    @Override
    public void returned(Letter notice) {
      relay.log(notice.content().toString());
      List<Term> parts = Fields.fact(notice.content()).args().asList();
      if (players.get(parts.getFirst().asText()) instanceof Player player) {
        player.lost("cannot be reached: " + parts.get(1).asText());
      }
    }

    @Override
    public void evicted(String why) {
      relay.log(why);
      players.values().forEach(player -> player.lost("cannot reach this scene: " + why));
    }
  }
}
