package parley.aide.names;

/**
 * What the nameserver knows of the latest agent of a name.
 *
 * @param kind what has become of it
 * @param life what tells it from others that have had the name
 */
public record Fate(Kind kind, long life) {
  /** What can become of an agent. */
  public enum Kind {
    /** It is registered. */
    HERE,
    /** It has given its name up in good order. */
    ENDED,
    /** It has given its name up after an error. */
    FAILED,
    /** Its connection has broken, and it may come back. */
    LOST,
    /** None has had the name since the asker registered. */
    UNKNOWN
  }
}
