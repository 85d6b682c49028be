package parley.scenes.machine;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parley.kernel.AgentName;
import parley.kernel.Cast;
import parley.kernel.RoleName;
import parley.kernel.Term;

/** The seats that a broadcast to each role reaches, worked out once for all the sends. */
public final class Audiences {
  private static final int[] NONE = {};

  final Cast cast;
  private final int[] everyone;
  private final Map<Term, int[]> byRole = new HashMap<>();

  public Audiences(Cast cast) {
    this.cast = cast;
    this.everyone = IntStream.range(0, cast.size()).toArray();
    for (RoleName role : cast.roles()) {
      byRole.put(
          role,
          cast.members(role).asList().stream().mapToInt(m -> cast.seatOf((AgentName) m)).toArray());
    }
  }

  /** The seats of a role, or of the whole cast if it is null. */
  int[] of(@Nullable Term role) {
    return role == null ? everyone : byRole.getOrDefault(role, NONE);
  }
}
