package parley.journal;

import parley.kernel.LimitException;

/** Says when a cell takes a snapshot: often enough to bound a replay, but never mostly. */
final class Snapshots {
  /** The fewest entries between two. */
  static final int EVERY = 1024;

  /** The entries that one kilobyte of the last snapshot adds to that. */
  private static final int PER_KILOBYTE = 4;

  private long since;
  private long needed = EVERY;

  Snapshots(long entriesSince) {
    since = entriesSince;
  }

  /** Adds one to a commit, if one is due and the subject can give it. */
  void consider(Subject subject, Commit commit) {
    since += commit.entries.size();
    if (since < needed || subject.busy) {
      return;
    }
    try {
      if (subject.snapshot() instanceof byte[] body) {
        commit.add(Statement.SNAPSHOT, commit.after().key(), commit.after().entries(), body);
        commit.bytes += body.length;
        since = 0;
        needed = EVERY + (long) PER_KILOBYTE * (body.length >> 10);
      }
    } catch (LimitException tooLarge) {
      since = 0;
    }
  }
}
