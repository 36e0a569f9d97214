package dev.belay.monitor.groot2;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.core.Tree;
import dev.belay.core.time.Clock;
import dev.belay.monitor.output.Addresses;
import dev.belay.monitor.output.Outlet;
import dev.belay.ros2.internal.Daemons;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.zeromq.SocketType;
import org.zeromq.ZMQ;
import org.zeromq.ZMQException;

/**
 * Answers Groot2's requests about the newest tree, and refuses those that would change the run.
 * With no hooks there is nothing to publish, so the second port of the protocol is not opened.
 */
public final class Groot2Server implements Outlet {
  private static final Logger LOG = LoggerFactory.getLogger(Groot2Server.class);
  private static final byte PROTOCOL = 2;
  private static final int HEADER_BYTES = 6;
  private static final int LONGEST_FRAME = 1 << 20;

  private final Clock clock;
  private final ZMQ.Context context = ZMQ.context(1);
  private final InetSocketAddress address;
  private volatile @Nullable Groot2Tree current;

  public Groot2Server(InetSocketAddress wanted, Clock clock) throws IOException {
    this.clock = clock;
    ZMQ.Socket socket = context.socket(SocketType.REP);
    socket.setLinger(0);
    socket.setMaxMsgSize(LONGEST_FRAME);
    try {
      address = bind(socket, wanted);
    } catch (IOException e) {
      socket.close();
      context.term();
      throw e;
    }
    Daemons.start("groot2", () -> serve(socket));
  }

  private static InetSocketAddress bind(ZMQ.Socket socket, InetSocketAddress wanted)
      throws IOException {
    InetAddress host = wanted.getAddress();
    if (host == null) {
      throw new IOException("cannot serve Groot2 on the unknown host " + wanted.getHostString());
    }
    boolean v6 = host instanceof Inet6Address;
    String number = v6 ? "[" + host.getHostAddress() + "]" : host.getHostAddress();
    try {
      socket.setIPv6(v6);
      socket.bind("tcp://" + number + ":" + (wanted.getPort() == 0 ? "*" : wanted.getPort()));
    } catch (ZMQException e) {
      String reason = ZMQ.Error.findByCode(e.getErrorCode()).getMessage();
      throw Addresses.cannotListen("Groot2", wanted, reason, e);
    }
    String bound = socket.getLastEndpoint();
    return new InetSocketAddress(
        host, Integer.parseInt(bound.substring(bound.lastIndexOf(':') + 1)));
  }

  public InetSocketAddress address() {
    return address;
  }

  @Override
  public void watch(Tree tree) {
    Groot2Tree next = Groot2Format.admits(tree) ? new Groot2Tree(tree, clock) : null;
    if (next != null) {
      tree.addObserver(next);
    }
    current = next;
  }

  private void serve(ZMQ.Socket socket) {
    try (socket) {
      while (true) {
        byte[] header = socket.recv();
        byte[] payload = socket.hasReceiveMore() ? socket.recv() : null;
        while (socket.hasReceiveMore()) {
          socket.recv();
        }
        if (header != null) {
          List<byte[]> reply = answer(header, payload == null ? null : new String(payload, UTF_8));
          for (int index = 0; index < reply.size(); index++) {
            socket.send(reply.get(index), index < reply.size() - 1 ? ZMQ.SNDMORE : 0);
          }
        }
      }
    } catch (ZMQException e) {
      if (e.getErrorCode() != ZMQ.Error.ETERM.getCode()) {
        LOG.error("Groot2 is no longer served", e);
      }
    }
  }

  private List<byte[]> answer(byte[] request, @Nullable String payload) {
    Groot2Tree tree = current;
    if (request.length != HEADER_BYTES) {
      return error("wrong request header");
    }
    if (tree == null) {
      return error("no tree has started yet");
    }
    ByteBuffer buffer = ByteBuffer.allocate(HEADER_BYTES + 16).put(request).put(0, PROTOCOL);
    buffer.putLong(tree.id().getMostSignificantBits()).putLong(tree.id().getLeastSignificantBits());
    byte[] header = buffer.array();
    try {
      return switch (request[1]) {
        case 'T' -> List.of(header, tree.xml());
        case 'S' -> List.of(header, tree.statuses());
        case 't' -> List.of(header, tree.takeTransitions());
        case 'B' ->
            payload == null
                ? error("the request names no blackboard")
                : List.of(header, tree.blackboards(Set.copyOf(List.of(payload.split(";", -1)))));
        case 'r' -> record(tree, header, payload);
        case 'D' -> List.of(header, "[]".getBytes(UTF_8));
        // Removing or disabling all hooks leaves things as they are.
        case 'A', 'X' -> List.of(header);
        case 'I', 'R', 'U' -> error("Belay's monitor is read-only: it has no breakpoints or hooks");
        default -> error("unknown request");
      };
    } catch (IOException | RuntimeException e) {
      LOG.warn("a request from Groot2 failed", e);
      return error("the request failed");
    }
  }

  private static List<byte[]> record(Groot2Tree tree, byte[] header, @Nullable String command) {
    if ("start".equals(command)) {
      tree.startRecording();
      return List.of(header, Long.toString(Groot2Format.epochMicros()).getBytes(UTF_8));
    }
    if ("stop".equals(command)) {
      tree.stopRecording();
      return List.of(header);
    }
    return error("recording takes start or stop");
  }

  private static List<byte[]> error(String reason) {
    return List.of("error".getBytes(UTF_8), reason.getBytes(UTF_8));
  }

  /** Ends the serving thread's wait, and returns once that thread has closed the socket. */
  @Override
  public void close() {
    boolean interrupted = Thread.interrupted();
    context.term();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
