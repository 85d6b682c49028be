package parley.kernel.steering;

import java.util.List;
import parley.kernel.Diagnostic;
import parley.kernel.Protocol;
import parley.kernel.RoleName;
import parley.kernel.Vocabulary;

/** A protocol that is run in another way, under its own name, cast, instructions and warnings. */
public abstract class Restaged implements Protocol {
  /** The protocol as it is written. */
  protected final Explorable protocol;

  /** For subclasses. */
  protected Restaged(Explorable protocol) {
    this.protocol = protocol;
  }

  @Override
  public final String name() {
    return protocol.name();
  }

  @Override
  public final Vocabulary vocabulary() {
    return protocol.vocabulary();
  }

  @Override
  public final String instructions(RoleName role) {
    return protocol.instructions(role);
  }

  @Override
  public final List<Diagnostic> warnings() {
    return protocol.warnings();
  }
}
