package parley.journal;

import java.util.Collections;
import java.util.List;

/**
 * The parts that someone may see and answer.
 *
 * @param names each a role, or a protocol and a role with a dot between; or just {@code *} for all
 */
public record Roles(List<String> names) {
  /** Every role of every protocol. */
  public static final Roles ALL = new Roles(List.of("*"));

  /** Whether it is that. */
  public boolean isAll() {
    return names.contains("*");
  }

  /** Whether it has a role of a protocol. */
  public boolean has(String protocol, String role) {
    return isAll() || names.contains(role) || names.contains(protocol + "." + role);
  }

  /** A condition on a table of questions, whose arguments it adds. */
  String condition(List<Object> args) {
    if (isAll() || names.isEmpty()) {
      return isAll() ? "1 = 1" : "1 = 0";
    }
    args.addAll(names);
    args.addAll(names);
    String marks = String.join(", ", Collections.nCopies(names.size(), "?"));
    return "(role in (" + marks + ") or protocol || '.' || role in (" + marks + "))";
  }
}
