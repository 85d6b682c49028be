package parley.journal;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import parley.kernel.Term;
import parley.runtime.Edition;
import parley.runtime.Parley;

/** The editions that have lately been used, compiled, by the hashes of their descriptions. */
final class Editions {
  private static final int KEPT = 256;

  /** A description, as it is stored. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Pinned(String hash, Term description, byte[] stored) {
    static Pinned of(Term description) {
      byte[] stored = Entries.seal(description);
      return new Pinned(sha256(stored), description, stored);
    }
  }

  private final Parley parley;
  private final Rows rows;
  private final SequencedMap<String, Edition> compiled = new LinkedHashMap<>(16, 0.75f, true);

  Editions(Parley parley, Rows rows) {
    this.parley = parley;
    this.rows = rows;
  }

  static String sha256(byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java has SHA-256", e);
    }
  }

  Edition get(String hash) {
    synchronized (compiled) {
      if (compiled.get(hash) instanceof Edition known) {
        return known;
      }
    }
    var edition = new Edition(parley, rows.edition(hash));
    synchronized (compiled) {
      compiled.put(hash, edition);
      if (compiled.size() > KEPT) {
        compiled.pollFirstEntry();
      }
    }
    return edition;
  }
}
