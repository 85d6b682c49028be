package parley.strobe;

import java.util.ArrayList;
import java.util.List;
import parley.scheme.heap.World;

/** A world, which takes one job at a time. */
final class Environment {
  final World world;

  /** The partners whose next message waits for the present job. */
  final List<Partner> queued = new ArrayList<>(0);

  /** How many partners have it. */
  int users;

  /** Its part of the agent's total. */
  long bytes;

  Environment(World world) {
    this.world = world;
  }
}
