package parley.aide.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import parley.kernel.KindException;
import parley.kernel.LimitException;
import parley.kernel.Limits;
import parley.kernel.Notation;
import parley.kernel.Term;
import parley.kernel.binary.Packer;
import parley.kernel.binary.Unpacker;

/**
 * One connection. A frame is a length of four bytes and a packet; an empty one is a heartbeat. A
 * packet is a <i>remark</i>, which is a word with arguments, or a <i>load</i>, which its listener
 * unpacks. Only its event loop may use it.
 */
public final class Wire extends ByteToMessageDecoder {
  /** Takes the frames. If it finds one malformed, it throws, and the wire is closed. */
  public interface Listener {
    /** A remark has come. */
    void heard(String remark, List<Term> args);

    /** A load has come. */
    default void unload(Unpacker load) {
      throw new KindException("no load is expected here");
    }

    /** The wire has closed, other than by {@link Wire#close}. */
    void closed(String why);
  }

  /** Bytes in a frame: room for the largest message at three bytes a character. */
  static final int FRAME = 64 << 20;

  /** Bytes in a frame from a stranger. */
  static final int STRANGERS_FRAME = 1024;

  /** Seconds in which the handshake must be over. */
  private static final int HANDSHAKE = 10;

  static final String HUNG_UP = "it closed the connection";

  private static final int REMARK = 0;
  private static final int LOAD = 1;

  final Channel channel;
  private @Nullable Listener listener;
  private int longest = STRANGERS_FRAME;
  private long patience = HANDSHAKE;
  private boolean trusted;
  private boolean spoke;
  private boolean paced;

  /** Ticks, not the clock, so that this process's own pause is not held against its peer. */
  private long silentTicks;

  Wire(Channel channel) {
    this.channel = channel;
  }

  void greet(Listener handshake) {
    listener = handshake;
  }

  /**
   * Hands the frames of a peer that has proved its name to a listener.
   *
   * @param frameLimit the bytes in its longest frame
   * @param silence how long it may send nothing, not even a heartbeat
   */
  public void serve(Listener next, int frameLimit, Duration silence) {
    listener = next;
    longest = Math.min(frameLimit, FRAME);
    patience = silence.toSeconds();
    silentTicks = 0;
    trusted = true;
  }

  /** Whether the other end is on this machine. */
  public boolean isFromThisMachine() {
    return channel.remoteAddress() instanceof InetSocketAddress other
        && channel.localAddress() instanceof InetSocketAddress own
        && (Endpoints.isLocal(other) || other.getAddress().equals(own.getAddress()));
  }

  /** Reads no more requests from a peer that does not read the replies. */
  public void readOnlyWhileClear() {
    paced = true;
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    channel.config().setAutoRead(!paced || isClear());
  }

  /** Whether the other end has read enough for more to be written. */
  public boolean isClear() {
    return channel.isWritable();
  }

  /** Sends a remark, whose arguments are terms or plain Java data. */
  public void say(String remark, Object... args) {
    send(new Packer().number(REMARK).word(remark).term(Term.of(args)));
  }

  /** An empty load, to be filled and sent. */
  public static Packer load() {
    return new Packer().number(LOAD);
  }

  /** Sends a load. */
  public void send(Packer packet) {
    int size = packet.size();
    write(
        channel
            .alloc()
            .ioBuffer(Integer.BYTES + size)
            .writeInt(size)
            .writeBytes(packet.bytes(), 0, size));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failure reaches exceptionCaught.
  private void write(ByteBuf frame) {
    spoke = true;
    channel.writeAndFlush(frame, channel.voidPromise());
  }

  /** Closes it. Its listener hears no more. */
  @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows from a failure to close.
  public void close() {
    listener = null;
    channel.close();
  }

  /** Closes it, and tells its listener why. */
  void fail(String why) {
    Listener last = listener;
    close();
    if (last != null) {
      last.closed(why);
    }
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    var ticking = channel.eventLoop().scheduleWithFixedDelay(this::tick, 1, 1, TimeUnit.SECONDS);
    channel.closeFuture().addListener(_ -> ticking.cancel(false));
  }

  private void tick() {
    if (++silentTicks > patience) {
      fail(
          trusted
              ? "it has been silent for " + patience + "s"
              : "it does not answer as Parley does");
    } else if (trusted && !spoke && isClear()) {
      write(Unpooled.copyInt(0));
    }
    spoke = false;
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
    if (trusted) {
      silentTicks = 0;
    }
    while (listener != null && in.readableBytes() >= Integer.BYTES) {
      long size = in.getUnsignedInt(in.readerIndex());
      if (size > longest) {
        fail(
            "it sent a frame of "
                + Limits.show(size)
                + " bytes, over the limit of "
                + Limits.show(longest));
      } else if (in.readableBytes() - Integer.BYTES < size) {
        return;
      } else {
        var packet = new byte[(int) size];
        in.skipBytes(Integer.BYTES).readBytes(packet);
        dispatch(new Unpacker(packet), listener);
      }
    }
    if (listener == null) {
      in.skipBytes(in.readableBytes());
    }
  }

  private void dispatch(Unpacker packet, Listener to) {
    try {
      if (!packet.hasMore()) {
        return;
      } else if (packet.number() == LOAD) {
        to.unload(packet);
      } else {
        to.heard(packet.word(), packet.term().asList());
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException | LimitException e) {
      fail(
          "it sent a frame that makes no sense: "
              + Notation.printable(Notation.clip(String.valueOf(e.getMessage()), 200)));
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) throws Exception {
    super.channelInactive(context);
    fail(HUNG_UP);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    fail(Transport.why(cause));
  }
}
