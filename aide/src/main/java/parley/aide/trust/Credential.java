package parley.aide.trust;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parley.host.SourceFiles;
import parley.kernel.BadInputException;

/** The right to be one name on one network. */
public final class Credential {
  private final String name;
  private final Secret secret;
  private final Supplier<Papers> issuer;
  private @Nullable Papers papers;

  Credential(String name, Secret secret, Supplier<Papers> issuer) {
    this.name = name;
    this.secret = secret;
    this.issuer = issuer;
  }

  /**
   * Reads a file that {@code parley credential} wrote.
   *
   * @throws BadInputException if it is missing or damaged
   */
  public static Credential read(Path path) {
    var file = new KeyFile(path);
    Papers papers = Papers.read(file);
    return new Credential(
        file.field("name", Names::forAgent), file.field("secret", Secret::parse), () -> papers);
  }

  /**
   * Writes a new file that only this user can read.
   *
   * @throws BadInputException if it exists, or cannot be written
   */
  public void write(Path path) {
    String text =
        "# Whoever holds this file can be one agent of a Parley network.\nname = %s\nsecret = %s\n%s"
            .formatted(name, secret.reveal(), papers().lines());
    try {
      if (!KeyFile.create(path, text)) {
        throw new BadInputException(null, path + " exists already", "remove it, or name another");
      }
    } catch (IOException e) {
      throw new BadInputException(null, "cannot write " + path + ": " + SourceFiles.why(e), null);
    }
  }

  /** The name that it is good for. */
  public String name() {
    return name;
  }

  /** What it shares with the nameserver. */
  public Secret login() {
    return secret.derive("login");
  }

  /** What it shares with an agent that calls it. The caller gets this from the nameserver. */
  public Secret ticketOf(String caller) {
    return secret.derive("ticket", caller);
  }

  /** What hides its own ticket for another agent, on the way from the nameserver. */
  public Secret padFor(String callee) {
    return secret.derive("pad", callee);
  }

  /** Its certificate. The owner's credentials make theirs only when TLS is needed. */
  public synchronized Papers papers() {
    if (papers == null) {
      papers = issuer.get();
    }
    return papers;
  }
}
