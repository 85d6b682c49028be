package parley.aide.relay;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parley.aide.types.Lattice;

/**
 * The terms on which an agent is on a network.
 *
 * @param nameserver where the nameserver is
 * @param listen where the agent listens, or null for a free port that faces the nameserver
 * @param patience how long a letter waits for a receiver that cannot be reached
 * @param lattice the types that the agent knows
 * @param log takes each line about trouble on the network
 */
public record Membership(
    InetSocketAddress nameserver,
    @Nullable InetSocketAddress listen,
    Duration patience,
    Lattice lattice,
    Consumer<String> log) {
  /** The usual {@link #patience}. */
  public static final Duration PATIENCE = Duration.ofSeconds(20);

  /** How long a peer may send nothing, not even the heartbeat of each second. */
  Duration silence() {
    return patience.plusSeconds(3);
  }

  /** How long a letter waits for a receiver whose queue is full, and does not move. */
  Duration stall() {
    return patience.multipliedBy(3);
  }
}
