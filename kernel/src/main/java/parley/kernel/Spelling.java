package parley.kernel;

import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the name that a user probably meant. */
public final class Spelling {
  private static final int LONGEST_NAME = 100;
  private static final int LONGEST_LIST = 8;

  private Spelling() {}

  /** "did you mean …?" for the known name nearest to this one, or null if none is near. */
  public static @Nullable String suggest(Object name, Collection<?> known) {
    String typed = name.toString();
    String best = null;
    int least = typed.length() > LONGEST_NAME ? 0 : Math.max(1, typed.length() / 3) + 1;
    for (Object candidate : known) {
      String other = candidate.toString();
      if (Math.abs(other.length() - typed.length()) < least && !other.equals(typed)) {
        int edits = edits(typed.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
        if (edits < least) {
          least = edits;
          best = other;
        }
      }
    }
    return best == null ? null : "did you mean " + best + "?";
  }

  /** A suggestion if there is one, or else the first few known names, or null if none is known. */
  public static @Nullable String suggestOrList(Object name, Collection<?> known) {
    String suggestion = suggest(name, known);
    if (suggestion != null || known.isEmpty()) {
      return suggestion;
    }
    return "the choices are "
        + Notation.commas(known.stream().limit(LONGEST_LIST).toList())
        + (known.size() > LONGEST_LIST ? ", …" : "");
  }

  /** Insertions, deletions, replacements and swaps of neighbours that turn one into the other. */
  private static int edits(String a, String b) {
    var cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
