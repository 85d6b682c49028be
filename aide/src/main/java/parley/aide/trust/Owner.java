package parley.aide.trust;

import java.nio.file.Path;
import parley.kernel.BadInputException;
import parley.kernel.KindException;
import parley.kernel.Text;

/** Whoever runs a nameserver. The owner's key gives the credential of every name. */
public final class Owner {
  private final Path home;
  private final Secret key;

  /**
   * Reads the key in a folder, and makes one first if there is none.
   *
   * @throws BadInputException if that fails, or other users can read it
   */
  public Owner(Path home) {
    this.home = home;
    this.key =
        KeyFile.readOrMake(
                home.resolve("network.key"), () -> "key = " + Secret.random().reveal() + "\n")
            .field("key", Secret::parse);
  }

  /** This user, whose key is in {@code $PARLEY_HOME}, or else in {@code ~/.parley}. */
  public static Owner thisUser() {
    if (System.getenv("PARLEY_HOME") instanceof String home && !home.isEmpty()) {
      return new Owner(Path.of(home));
    }
    return new Owner(
        Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")), ".parley"));
  }

  /** The credential of a name, which is the same each time but for its certificate. */
  public Credential credential(String name) {
    if (!Names.isName(name)) {
      throw new KindException(new Text(name), "a name");
    }
    return new Credential(
        name, key.derive("agent", name), () -> Authority.issue(name, authority()));
  }

  private Papers authority() {
    return Papers.read(
        KeyFile.readOrMake(home.resolve("authority.key"), () -> Authority.found().lines()));
  }
}
