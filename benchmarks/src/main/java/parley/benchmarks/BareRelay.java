package parley.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;

/**
 * The least that an aide could be: a thread copies bytes from a child to a socket, and another
 * back.
 */
public final class BareRelay {
  private BareRelay() {}

  /** Takes the port to call, or 0 to listen and print one, and then the child's command. */
  public static void main(String[] args) throws Exception {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    Socket socket;
    if (args[0].equals("0")) {
      try (var server = new ServerSocket(0, 1, loopback)) {
        System.out.println(server.getLocalPort());
        socket = server.accept();
      }
    } else {
      socket = new Socket(loopback, Integer.parseInt(args[0]));
    }
    socket.setTcpNoDelay(true);
    Process child =
        new ProcessBuilder(List.of(args).subList(1, args.length))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    InputStream fromPeer = socket.getInputStream();
    Thread.ofPlatform().daemon().start(() -> copy(fromPeer, child.getOutputStream()));
    copy(child.getInputStream(), socket.getOutputStream());
  }

  private static void copy(InputStream in, OutputStream out) {
    var buffer = new byte[1 << 16];
    try (out) {
      for (int count; (count = in.read(buffer)) > 0; ) {
        out.write(buffer, 0, count);
        out.flush();
      }
    } catch (IOException closed) {
      // The other side has finished.
    }
  }
}
