package parley.journal;

/**
 * A cell as the database has it.
 *
 * @param prefix with the key, what the ids of its questions start with
 * @param due when it must be woken, or {@link #NEVER}
 * @param stalled it is parked as a whole, and not merely on some questions
 */
record Row(
    long key,
    String prefix,
    Kind kind,
    String edition,
    long epoch,
    long lastEntry,
    long due,
    boolean stalled,
    Standing standing) {
  static final long NEVER = Long.MAX_VALUE;

  enum Kind {
    CONVERSATION,
    STROBE,
    DIALOGUE
  }

  String id() {
    return standing.id();
  }

  long entries() {
    return standing.events();
  }
}
