package parley.journal;

/**
 * The database cannot be reached, read or written. What was asked may or may not have been done.
 */
public final class JournalException extends RuntimeException {
  JournalException(String message) {
    super(message);
  }
}
