package parley.aide.wire;

import java.util.List;
import parley.aide.trust.Names;
import parley.aide.trust.Secret;
import parley.kernel.KindException;
import parley.kernel.Term;

/** The called end of a handshake. See {@link Caller}. */
public final class Doorman implements Wire.Listener {
  /** Whoever listens. */
  public interface Host {
    /** What it shares with a caller of some name. */
    Secret secretOf(String caller);

    /** What callers know it as. */
    String door();

    /** A caller has proved its name. */
    void admit(String caller, Wire wire);

    /** A caller has not. */
    void turnedAway(String notice);
  }

  /** Of the frames and remarks that cross the network. */
  static final int VERSION = 1;

  private final Host host;
  private final Wire wire;
  private final Secret challenge = Secret.random();

  Doorman(Host host, Wire wire) {
    this.host = host;
    this.wire = wire;
  }

  void greet() {
    wire.greet(this);
    wire.say("hello", VERSION, challenge.reveal());
  }

  @Override
  public void heard(String remark, List<Term> args) {
    if (!remark.equals("login")) {
      throw new KindException("it has not logged in");
    }
    String name = Names.forAgent(args.get(0).asText());
    Secret nonce = Secret.parse(args.get(1).asText());
    Secret shared = host.secretOf(name).derive(host.door(), challenge.reveal(), nonce.reveal());
    if (shared.derive("caller").matches(Secret.parse(args.get(2).asText()))) {
      wire.say("welcome", shared.derive("callee").reveal());
      host.admit(name, wire);
    } else {
      wire.say("denied");
      wire.fail("it has no good credential for " + name);
    }
  }

  @Override
  public void closed(String why) {
    if (!why.equals(Wire.HUNG_UP)) {
      host.turnedAway("turned a caller away: " + why);
    }
  }
}
