package parley.kernel.steering;

/**
 * A kind of message. A set of topics is a {@code long}; where there are more than 64, some share a
 * bit, which only makes a set seem larger.
 *
 * @param bit the set of this topic alone
 * @param entangled the topics that a property watches together with this one; none if none does
 * @param ignored whether such a message may be left unread
 */
public record Topic(long bit, long entangled, boolean ignored) {}
