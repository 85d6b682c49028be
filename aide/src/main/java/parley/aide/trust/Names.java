package parley.aide.trust;

import java.util.regex.Pattern;
import parley.kernel.KindException;
import parley.kernel.Name;
import parley.kernel.Notation;
import parley.kernel.Text;

/** What an agent may be called on the network. */
public final class Names {
  /** The nameserver, which takes questions as an agent does. */
  public static final String NAMESERVER = "nameserver";

  /** An agent's own aide, as the sender of what it says itself. */
  public static final String AIDE = "aide";

  /** Characters in a name. */
  public static final int LENGTH = 64;

  private static final int PART = 1024;

  private static final Pattern NAME =
      Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_.-]{0," + (LENGTH - 1) + "}");

  private Names() {}

  /** Whether some text is a name, in the one form that names take. */
  public static boolean isName(String text) {
    return NAME.matcher(text).matches() && Name.normal(text).equals(text);
  }

  /** Whether some text names a part of an agent, or is empty. */
  public static boolean isPart(String text) {
    return text.isEmpty()
        || (text.length() <= PART && text.codePoints().allMatch(Notation::continuesName));
  }

  /**
   * The one form of a name that an agent may take.
   *
   * @throws KindException if it is no name, or is reserved
   */
  public static String forAgent(String typed) {
    String name = Name.normal(typed);
    if (!isName(name)) {
      throw new KindException(
          new Text(typed).brief()
              + " is no agent's name: write up to "
              + LENGTH
              + " letters, digits, _, - and .");
    } else if (name.equals(NAMESERVER) || name.equals(AIDE)) {
      throw new KindException("the name " + name + " is reserved");
    }
    return name;
  }

  /** The agent in an address such as {@code Auction/Seller}, which may name one of its parts. */
  public static String agent(String address) {
    int slash = address.indexOf('/');
    return slash < 0 ? address : address.substring(0, slash);
  }

  /** The part in such an address, or the empty string. */
  public static String part(String address) {
    int slash = address.indexOf('/');
    return slash < 0 ? "" : address.substring(slash + 1);
  }

  /** The address of a part of an agent, or of the whole if the part is the empty string. */
  public static String address(String agent, String part) {
    return part.isEmpty() ? agent : agent + "/" + part;
  }
}
