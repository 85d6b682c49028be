package parley.aide.relay;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands before a port, and cuts, spoils or stops what passes. */
final class Proxy implements AutoCloseable {
  private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final Random random = new Random(1);
  final AtomicInteger cuts = new AtomicInteger();

  /** Each connection is cut after up to so many bytes in one direction. */
  volatile int budget = Integer.MAX_VALUE;

  /** What is written towards the port in place of the next bytes. */
  volatile byte[] forged;

  volatile boolean frozen;

  Proxy() throws IOException {}

  InetSocketAddress before(InetSocketAddress target) {
    Thread.startVirtualThread(() -> {
      try {
        while (true) {
          Socket in = server.accept();
          var out = new Socket(target.getAddress(), target.getPort());
          sockets.addAll(List.of(in, out));
          Thread.startVirtualThread(() -> copy(in, out, random.nextInt(budget), true));
          Thread.startVirtualThread(
              () -> copy(out, in, random.nextInt(Math.max(600, budget / 100)), false));
        }
      } catch (IOException closed) {
        // The test is over.
      }
    });
    return (InetSocketAddress) server.getLocalSocketAddress();
  }

  private void copy(Socket from, Socket to, int allowed, boolean inward) {
    try (from;
        to) {
      var buffer = new byte[4096];
      for (int left = allowed, count;
          (count = from.getInputStream().read(buffer, 0, Math.min(left, buffer.length))) > 0;
          left -= count) {
        while (frozen) {
          Thread.sleep(20);
        }
        byte[] instead = inward ? forged : null;
        forged = inward ? null : forged;
        to.getOutputStream().write(instead != null ? instead : Arrays.copyOf(buffer, count));
      }
      cuts.incrementAndGet();
    } catch (IOException | InterruptedException cut) {
      // The other direction has cut it.
    }
  }

  @Override
  public void close() throws IOException {
    frozen = false;
    server.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
