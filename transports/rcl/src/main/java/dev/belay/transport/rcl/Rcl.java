package dev.belay.transport.rcl;

import dev.belay.msg.Interfaces;
import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Origin;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.TransportOptions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Puts Belay on a node that a client library, such as rcljava, also uses. Handles are addresses in
 * this process's librcl, and a wrong one crashes the JVM.
 */
public final class Rcl {
  /** A client library that takes over a context and a node. */
  @FunctionalInterface
  public interface Owner {
    /**
     * Takes an {@code rcl_context_t*} and an {@code rcl_node_t*}. The returned task finalizes both.
     */
    Runnable adopt(long context, long node);
  }

  private Rcl() {}

  /**
   * A transport on a new node, in a context of its own.
   *
   * @param provider the name by which a guardian opens a transport of the same kind
   * @throws TransportException with a message that names what is missing or refused
   */
  @SuppressWarnings("EnumOrdinal") // The bridge has the same enum.
  public static Transport open(String provider, TransportOptions options, Owner owner) {
    Middleware rmw = NativeLibrary.load();
    Installation process = new Installation(System.getenv());
    ContextSettings settings = ContextSettings.of(options, process, rmw);
    NodeName name = options.node();
    Deque<Runnable> undo = new ArrayDeque<>();
    Runnable release = () -> undo.forEach(Daemons::attempt);
    try {
      long context =
          Bridge.openContext(
              settings.domain(),
              settings.range().ordinal(),
              Bridge.utf8(settings.enclave()),
              settings.secured());
      undo.push(() -> Bridge.closeContext(context));
      LongSupplier open =
          () -> Bridge.openNode(context, Bridge.utf8(name.namespace()), Bridge.utf8(name.name()));
      long node = rmw.isFastDds() ? UdpProfile.around(process, open) : open.getAsLong();
      undo.push(() -> Bridge.closeNode(node));
      undo.push(owner.adopt(context, node));
      return new RclTransport(
          new RclNode(node, release),
          rmw,
          name,
          options.interfaces(),
          new Origin(provider, options));
    } catch (RuntimeException e) {
      release.run();
      throw new TransportException(
          "cannot join the ROS graph on " + rmw.name() + ": " + e.getMessage(), e);
    }
  }

  /**
   * A transport on somebody else's node, which must stay valid until {@code release} has run.
   *
   * @param node an {@code rcl_node_t*}
   * @param release runs once the transport has closed
   * @throws TransportException if the bridge cannot be loaded
   */
  public static Transport transportOn(long node, NodeName name, Origin origin, Runnable release) {
    Middleware rmw = NativeLibrary.load();
    Interfaces installed = Interfaces.resolve(List.of(), null, System.getenv());
    return new RclTransport(new RclNode(node, release), rmw, name, installed, origin);
  }
}
