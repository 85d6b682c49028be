package parley.aide.wire;

import io.netty.util.NetUtil;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import parley.kernel.BadInputException;
import parley.kernel.Term;
import parley.kernel.Text;

/** Reads and writes the addresses of sockets. */
public final class Endpoints {
  private static final Pattern HOST_AND_PORT = Pattern.compile("\\[?(.+?)]?:([0-9]{1,5})");

  /** The highest port. */
  public static final int PORTS = 65_535;

  private Endpoints() {}

  /**
   * Reads {@code HOST:PORT} as a user types it, and looks the host up.
   *
   * @throws BadInputException if it is malformed, or there is no such host
   */
  public static InetSocketAddress parse(String typed) {
    Matcher parts = HOST_AND_PORT.matcher(typed.strip());
    int port = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
    if (port < 1 || port > PORTS) {
      throw new BadInputException(
          null,
          new Text(typed).brief() + " is no address",
          "write HOST:PORT, as in localhost:7400");
    }
    return new InetSocketAddress(host(parts.group(1)), port);
  }

  /**
   * Looks a host up.
   *
   * @throws BadInputException if there is none of that name
   */
  public static InetAddress host(String name) {
    try {
      return InetAddress.getByName(name);
    } catch (UnknownHostException e) {
      throw new BadInputException(null, "there is no host named " + new Text(name).brief(), null);
    }
  }

  /**
   * Reads an address from a frame. It must be in numbers, so nothing is looked up.
   *
   * @throws IllegalArgumentException if it is not
   */
  public static InetSocketAddress of(Term host, Term port) {
    return new InetSocketAddress(
        InetAddress.ofLiteral(host.asText()), Math.clamp(port.asLong(), -1, PORTS + 1));
  }

  /** The host of an address, in numbers. */
  public static String hostOf(InetSocketAddress address) {
    return NetUtil.toAddressString(address.getAddress());
  }

  /** An address as {@link #parse} takes it. */
  public static String show(InetSocketAddress address) {
    return NetUtil.toSocketAddressString(hostOf(address), address.getPort());
  }

  /** Whether traffic to an address never leaves this machine. Any other needs TLS. */
  public static boolean isLocal(InetSocketAddress address) {
    return address.getAddress().isLoopbackAddress();
  }

  /** The address of this machine from which another is reached. Nothing is sent. */
  public static InetAddress facing(InetSocketAddress other) throws IOException {
    if (isLocal(other)) {
      return other.getAddress();
    }
    try (var probe = new DatagramSocket()) {
      probe.connect(other);
      return probe.getLocalAddress();
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
