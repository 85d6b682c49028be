package parley.server;

import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.BufferUtil;
import parley.journal.Roles;
import parley.journal.Tokens;

/** Lets a request in: by its host, its origin and its token, and if there is room. */
final class Door {
  /** The bytes of one body. */
  static final int BODY = 4 << 20;

  /** Requests at once, with those that wait for events or questions. */
  static final int REQUESTS = 4_000;

  interface Action {
    void serve(Call call) throws IOException, InterruptedException;
  }

  private final Front front;
  private final byte[] ownerToken;
  private final Tokens tokens;
  private final Semaphore requests =
      new Semaphore((int) Math.min(REQUESTS, Runtime.getRuntime().maxMemory() >> 18));

  /** A body takes some twenty times its size once it is terms. */
  private final Semaphore bodyBytes =
      new Semaphore(Math.clamp(Runtime.getRuntime().maxMemory() / 64, BODY + 1, 1 << 30));

  /** Those that read a page of a record, or rebuild a conversation. */
  private final Semaphore readers =
      new Semaphore(Math.clamp(Runtime.getRuntime().maxMemory() >> 27, 2, 16), true);

  Door(Front front, String ownerToken, Tokens tokens) {
    this.front = front;
    this.ownerToken = ownerToken.getBytes(StandardCharsets.UTF_8);
    this.tokens = tokens;
  }

  /** What every request meets. A probe of health comes by any name, and learns nothing. */
  void check(Context http) {
    http.header("X-Content-Type-Options", "nosniff")
        .header("Cache-Control", "no-store")
        .header("Referrer-Policy", "no-referrer");
    http.header(
        "Content-Security-Policy",
        "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'");
    if (http.path().equals("/health")) {
      return;
    } else if (!front.isOwnHost(http.header("Host"))) {
      throw new Problem(403, "this server does not go by that host name");
    } else if (!front.isOwnOrigin(http.header("Origin"), http.header("Host"))) {
      throw new Problem(403, "this server takes no request from a page of another origin");
    }
  }

  /**
   * Whose token a request has. It is looked up each time, so that revoking takes effect at once.
   */
  Tokens.Holder holder(Context http) {
    String[] header =
        Objects.requireNonNullElse(http.header("Authorization"), "").strip().split(" +", 2);
    if (header.length == 2 && header[0].equalsIgnoreCase("Bearer")) {
      if (MessageDigest.isEqual(header[1].getBytes(StandardCharsets.UTF_8), ownerToken)) {
        return new Tokens.Holder("owner", Roles.ALL, 0);
      } else if (tokens.find(header[1]) instanceof Tokens.Holder holder) {
        return holder;
      }
    }
    throw new Problem(
        401, "this needs the header Authorization: Bearer TOKEN, with a token that is good");
  }

  /**
   * Whether the client of a request that has waited has not hung up.
   *
   * @throws Problem if its token has been revoked
   */
  boolean isStillThere(Call call) {
    holder(call.http());
    EndPoint line =
        ServletContextRequest.getServletContextRequest(call.http().req())
            .getConnectionMetaData()
            .getConnection()
            .getEndPoint();
    try {
      int read = line.fill(BufferUtil.allocate(1));
      if (read > 0) {
        // That was the start of a further request, which its client must now send again.
        call.http().header("Connection", "close");
      }
      return read >= 0;
    } catch (IOException reset) {
      return false;
    }
  }

  Handler guarding(Action action) {
    return http -> {
      take(requests, 1);
      try {
        Tokens.Holder holder = holder(http);
        serve(http, holder, action);
      } finally {
        requests.release();
      }
    };
  }

  private void serve(Context http, Tokens.Holder holder, Action action)
      throws IOException, InterruptedException {
    long declared = http.req().getContentLengthLong();
    int room =
        (int)
            Math.min(
                declared >= 0 ? declared : http.header("Transfer-Encoding") == null ? 0 : BODY + 1,
                BODY + 1);
    take(bodyBytes, room);
    try {
      byte[] body = declared > BODY ? new byte[0] : http.req().getInputStream().readNBytes(room);
      if (declared > BODY || body.length > BODY) {
        throw new Problem(413, "the body is larger than the limit of " + (BODY >> 20) + " MB");
      }
      bodyBytes.release(room - body.length);
      room = body.length;
      action.serve(new Call(http, holder.name(), holder.roles(), body));
    } finally {
      bodyBytes.release(room);
    }
  }

  /** An action that may hold megabytes, and so waits its turn. */
  Action reading(Action action) {
    return call -> {
      if (!readers.tryAcquire(10, TimeUnit.SECONDS)) {
        throw new Problem(429, "the server is reading as many records as it can hold");
      }
      try {
        action.serve(call);
      } finally {
        readers.release();
      }
    };
  }

  private static void take(Semaphore room, int permits) {
    if (!room.tryAcquire(permits)) {
      throw new Problem(429, "the server has as many requests in hand as it can hold");
    }
  }
}
