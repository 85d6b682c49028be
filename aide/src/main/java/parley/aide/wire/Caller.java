package parley.aide.wire;

import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parley.aide.trust.Secret;
import parley.kernel.Term;

/**
 * The calling end of a handshake. Each end proves that it holds a shared secret, by a value that is
 * good for this connection alone, and the caller says nothing until it is greeted.
 */
public final class Caller implements Wire.Listener {
  /** How a call turns out. Exactly one method is called. */
  public interface Outcome {
    /** Both ends have proved their names. */
    void connected(Wire wire);

    /** They have not. */
    void failed(Failure kind, String why);
  }

  /** Why a call failed. */
  public enum Failure {
    /** Nothing listens there. */
    REFUSED,
    /** The ends do not share a secret, or an owner. */
    DENIED,
    /** Anything else, which may pass. */
    BROKEN
  }

  /**
   * Whom to call.
   *
   * @param name its name, which its certificate must have
   * @param address where it is
   * @param secret what the caller shares with it
   * @param door what it must take itself to have been called as, so that a proof cannot be passed
   *     on
   */
  public record Callee(String name, InetSocketAddress address, Secret secret, String door) {}

  private final String name;
  private final Callee callee;
  private final Wire wire;
  private final Outcome outcome;
  private @Nullable Secret expected;

  Caller(String name, Callee callee, Wire wire, Outcome outcome) {
    this.name = name;
    this.callee = callee;
    this.wire = wire;
    this.outcome = outcome;
  }

  @Override
  public void heard(String remark, List<Term> args) {
    if (remark.equals("hello") && expected == null) {
      logIn(args.get(0).asLong(), Secret.parse(args.get(1).asText()));
    } else if (remark.equals("welcome")
        && expected != null
        && expected.matches(Secret.parse(args.getFirst().asText()))) {
      outcome.connected(wire);
    } else {
      deny(remark.equals("denied") ? "it refuses the credential" : "it cannot prove its name");
    }
  }

  private void logIn(long version, Secret challenge) {
    if (version != Doorman.VERSION) {
      deny("it speaks version " + version + " of the network, and this is " + Doorman.VERSION);
    } else if (!Transport.isCertified(wire, callee.name)) {
      deny("its certificate is not that of " + callee.name);
    } else {
      Secret nonce = Secret.random();
      Secret shared = callee.secret.derive(callee.door, challenge.reveal(), nonce.reveal());
      expected = shared.derive("callee");
      wire.say("login", name, nonce.reveal(), shared.derive("caller").reveal());
    }
  }

  private void deny(String why) {
    wire.close();
    outcome.failed(Failure.DENIED, why);
  }

  @Override
  public void closed(String why) {
    outcome.failed(why.startsWith(Transport.TLS) ? Failure.DENIED : Failure.BROKEN, why);
  }
}
