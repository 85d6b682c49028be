package parley.aide.wire;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.ConnectTimeoutException;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.security.cert.X509Certificate;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;
import parley.aide.trust.Credential;
import parley.aide.trust.Papers;
import parley.kernel.BadInputException;
import parley.kernel.Notation;

/** The sockets of one name, all on one event loop. Any address but loopback gets TLS. */
public final class Transport {
  /** Connections that one socket accepts at once. */
  static final int CONNECTIONS = 20_000;

  static final String TLS = "TLS failed: ";
  private static final String PROTOCOL = "TLSv1.3";
  private static final int CONNECT_MILLIS = 10_000;

  private final EventLoop loop;
  private final Credential credential;
  private final Set<Channel> accepted = new HashSet<>();
  private @Nullable SslContext calling;
  private @Nullable Channel listening;

  /** Takes one of the loops of a group. */
  public Transport(EventLoopGroup loops, Credential credential) {
    this.loop = loops.next();
    this.credential = credential;
  }

  /** So many event loops, whose threads start when they are first used. */
  public static EventLoopGroup loops(int count) {
    return new MultiThreadIoEventLoopGroup(
        count, new DefaultThreadFactory("parley-network", true), NioIoHandler.newFactory());
  }

  /** Runs an action on the loop, unless that has been shut down. */
  public void execute(Runnable action) {
    try {
      loop.execute(action);
    } catch (RejectedExecutionException closed) {
      // Every socket has closed with the loop, so nothing is left to act on.
    }
  }

  /**
   * Runs an action on the loop after a while. Returns what withdraws it. Only the loop may call.
   */
  public Runnable later(long millis, Runnable action) {
    var timer = loop.schedule(action, millis, TimeUnit.MILLISECONDS);
    return () -> timer.cancel(false);
  }

  /** Takes a port, and waits for that. Callers are kept waiting until {@link #open}. */
  public InetSocketAddress bind(InetSocketAddress address, Doorman.Host host) throws IOException {
    SslContext tls = null;
    if (!Endpoints.isLocal(address)) {
      Papers papers = credential.papers();
      tls =
          SslContextBuilder.forServer(papers.key(), papers.certificate())
              .protocols(PROTOCOL)
              .build();
    }
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loop)
            .channel(NioServerSocketChannel.class)
            .option(ChannelOption.AUTO_READ, false)
            .childHandler(new Reception(host, tls))
            .bind(address)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      throw new IOException(
          "cannot listen on " + Endpoints.show(address) + ": " + why(bound.cause()));
    }
    listening = bound.channel();
    return new InetSocketAddress(
        address.getAddress(), ((InetSocketAddress) listening.localAddress()).getPort());
  }

  private final class Reception extends ChannelInitializer<SocketChannel> {
    private final Doorman.Host host;
    private final @Nullable SslContext tls;

    Reception(Doorman.Host host, @Nullable SslContext tls) {
      this.host = host;
      this.tls = tls;
    }

    @Override
    protected void initChannel(SocketChannel channel) {
      var wire = new Wire(channel);
      if (accepted.size() >= CONNECTIONS) {
        wire.close();
        host.turnedAway(
            "turned a caller away, at the limit of " + Notation.count(CONNECTIONS, "connection"));
        return;
      }
      accepted.add(channel);
      channel.closeFuture().addListener(_ -> accepted.remove(channel));
      if (tls != null && !Endpoints.isLocal(channel.localAddress())) {
        channel.pipeline().addLast(tls.newHandler(channel.alloc()));
      }
      channel.pipeline().addLast(wire);
      new Doorman(host, wire).greet();
    }
  }

  /** Starts to accept callers. */
  public void open() {
    Objects.requireNonNull(listening).config().setAutoRead(true);
  }

  /** Gives the port up. Connections that were accepted stay open. */
  @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows from a failure to close.
  public void unbind() {
    if (listening != null) {
      listening.close();
    }
  }

  /** Closes every connection that was accepted. Only the loop may call. */
  public void hangUp() {
    List.copyOf(accepted).forEach(channel -> channel.pipeline().get(Wire.class).close());
  }

  /** Calls another name. The outcome comes later, on the loop. Only the loop may call. */
  public void dial(Caller.Callee callee, Caller.Outcome outcome) {
    SslContext tls;
    try {
      tls = Endpoints.isLocal(callee.address()) ? null : calling();
    } catch (SSLException | BadInputException e) {
      execute(() -> outcome.failed(Caller.Failure.DENIED, TLS + e.getMessage()));
      return;
    }
    ChannelFuture connected =
        new Bootstrap()
            .group(loop)
            .channel(NioSocketChannel.class)
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_MILLIS)
            .handler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel channel) {
                    if (tls != null) {
                      channel.pipeline().addLast(tls.newHandler(channel.alloc()));
                    }
                    var wire = new Wire(channel);
                    wire.greet(new Caller(credential.name(), callee, wire, outcome));
                    channel.pipeline().addLast(wire);
                  }
                })
            .connect(callee.address());
    connected.addListener(_ -> {
      if (connected.cause() instanceof Throwable cause) {
        boolean refused =
            cause instanceof ConnectException && !(cause instanceof ConnectTimeoutException);
        execute(() ->
            outcome.failed(
                refused ? Caller.Failure.REFUSED : Caller.Failure.BROKEN,
                refused ? "nothing listens there" : why(cause)));
      }
    });
  }

  private SslContext calling() throws SSLException {
    if (calling == null) {
      // A certificate names an agent, not a host: the handshake checks that name instead.
      calling =
          SslContextBuilder.forClient()
              .trustManager(credential.papers().authority())
              .endpointIdentificationAlgorithm(null)
              .protocols(PROTOCOL)
              .build();
    }
    return calling;
  }

  /** Whether the other end has shown the certificate of a name, or needs none. */
  static boolean isCertified(Wire wire, String name) {
    try {
      return !(wire.channel.pipeline().get(SslHandler.class) instanceof SslHandler tls)
          || Papers.names(
              (X509Certificate) tls.engine().getSession().getPeerCertificates()[0], name);
    } catch (SSLPeerUnverifiedException e) {
      return false;
    }
  }

  static String why(Throwable trouble) {
    Throwable cause =
        trouble instanceof DecoderException && trouble.getCause() != null
            ? trouble.getCause()
            : trouble;
    String message =
        Notation.printable(
            Notation.clip(
                cause instanceof IOException
                    ? String.valueOf(cause.getMessage())
                    : cause.toString(),
                160));
    return !(cause instanceof SSLException)
        ? message
        : TLS
            + (message.contains("PKIX")
                ? "its certificate is from another owner, or has expired"
                : message);
  }
}
