package parley.runtime.process;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The variables of the environment that no child inherits, and what no record may show. */
public final class Secrets {
  static final Set<String> NAMES =
      Set.of("PARLEY_TOKEN", "PARLEY_CREDENTIAL", "OPENAI_API_KEY", "ANTHROPIC_API_KEY");

  /** A shorter value is no secret, and to hide it would garble ordinary words. */
  private static final int SHORTEST = 8;

  /** The name of a variable or an option that holds one. */
  private static final String SECRET = "(?i)[\\w-]*(?:key|token|secret|password|credential)";

  private static final Pattern IN_COMMAND =
      Pattern.compile(
          "((?<![\\w-])"
              + SECRET
              + "=|(?<![\\w-])--"
              + SECRET
              + " +|bearer +|://[^\\s:/@]+:(?=[^\\s@]+@))(?:\"[^\"]*\"|'[^']*'|[^\\s@\"']+)");

  private static final List<String> VALUES =
      System.getenv().entrySet().stream()
          .filter(it -> it.getKey().matches(SECRET))
          .map(Map.Entry::getValue)
          .filter(value -> value.length() >= SHORTEST)
          .toList();

  private Secrets() {}

  /** A text without them, such as what a mind has said when it broke. */
  public static String hide(String text) {
    String hidden = text;
    for (String value : VALUES) {
      hidden = hidden.replace(value, "[secret]");
    }
    return hidden;
  }

  /** A command as it may be shown: also without what it gives to such a variable or option. */
  public static String hideInCommand(String command) {
    return IN_COMMAND.matcher(hide(command)).replaceAll("$1[secret]");
  }
}
