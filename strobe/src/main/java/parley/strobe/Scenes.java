package parley.strobe;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parley.kernel.BadInputException;
import parley.kernel.Protocol;

/** The protocols to which a message can be handed, and each partner's conversations in those. */
final class Scenes {
  private record Key(String partner, String protocol) {}

  private final Agent agent;
  private final Map<String, Protocol> protocols = new HashMap<>();
  private final Map<Key, Session> open = new HashMap<>();

  Scenes(Agent agent) {
    this.agent = agent;
  }

  void add(String name, Protocol guarded) {
    if (guarded.outsideSeat() < 0 || !guarded.inputs().isEmpty()) {
      throw new BadInputException(
          null,
          guarded.name() + " must have no input, and one agent that is played from outside",
          null);
    }
    protocols.put(name, guarded);
  }

  boolean has(String name) {
    return protocols.containsKey(name);
  }

  boolean isAnyOpen() {
    return !open.isEmpty();
  }

  /** A partner's first message in a protocol starts its conversation. */
  void take(Letter letter, @Nullable Object token) {
    var key = new Key(letter.partner(), letter.protocol());
    open.computeIfAbsent(
            key,
            _ ->
                new Session(
                    agent,
                    Objects.requireNonNull(protocols.get(key.protocol)),
                    key.partner,
                    key.protocol,
                    () -> open.remove(key)))
        .take(letter, token);
  }

  void dismiss(String partner) {
    protocols
        .keySet()
        .forEach(name -> {
          if (open.get(new Key(partner, name)) instanceof Session it) {
            it.close();
          }
        });
  }
}
