package parley.kernel.steering;

import parley.kernel.Compound;

/**
 * A message in a mailbox.
 *
 * @param sender the seat that it came from
 * @param content its performative and arguments
 */
public record Post(int sender, Compound content) {}
