package dev.belay.rcljava.binding;

import dev.belay.rcljava.mapping.Hollow;
import dev.belay.rcljava.transport.RclNode;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ros2.rcljava.client.Client;
import org.ros2.rcljava.contexts.Context;
import org.ros2.rcljava.contexts.ContextImpl;
import org.ros2.rcljava.graph.EndpointInfo;
import org.ros2.rcljava.interfaces.Disposable;
import org.ros2.rcljava.interfaces.MessageDefinition;
import org.ros2.rcljava.interfaces.ServiceDefinition;
import org.ros2.rcljava.node.Node;
import org.ros2.rcljava.node.NodeImpl;
import org.ros2.rcljava.node.NodeOptions;
import org.ros2.rcljava.qos.QoSProfile;
import org.ros2.rcljava.qos.policies.Durability;
import org.ros2.rcljava.qos.policies.Reliability;
import org.ros2.rcljava.service.RMWRequestId;
import org.ros2.rcljava.timer.WallTimer;

/**
 * An rcl node, through a {@link Node} object that nothing else knows: no executor spins its
 * entities, and {@code RCLJava.shutdown()} does not free them.
 */
final class JavaNode implements RclNode {
  private final Natives natives;
  private final Node node;
  private final Consumer<Node> release;
  private final WaitSet waitSet;

  /** Never due. rcljava has no guard conditions, but resetting a timer triggers the timer's own. */
  @SuppressWarnings("deprecation") // On main, Timer has no reset().
  private final WallTimer waker;

  /** A new node in a context of its own. The provider calls this by name. */
  static RclNode open(NodeName name) {
    Natives natives = new Natives();
    FastDdsProfile.install(String.valueOf(natives.call("GetRMWIdentifier")));
    Context context = new ContextImpl(natives.callForLong("CreateContextHandle"));
    context.init();
    try {
      long handle =
          natives.callForLong(
              "CreateNodeHandle",
              name.name(),
              name.namespace(),
              context.getHandle(),
              new ArrayList<String>(),
              /* useGlobalArguments */ false,
              /* enableRosout */ false);
      return new JavaNode(
          natives,
          handle,
          context,
          node -> {
            node.dispose();
            context.dispose();
          });
    } catch (RuntimeException e) {
      context.dispose();
      throw e;
    }
  }

  /** {@code release} runs last, and frees the rcl node if that is this object's to free. */
  JavaNode(Natives natives, long handle, Context context, Consumer<Node> release) {
    this.natives = natives;
    this.node = checked(() -> wrap(handle, context));
    this.release = release;
    this.waker = node.createWallTimer(36_500, TimeUnit.DAYS, () -> {});
    this.waitSet = new WaitSet(natives, context.getHandle(), waker.getHandle());
  }

  /** The constructor differs between revisions, and one jar serves both. */
  private static Node wrap(long handle, Context context) throws ReflectiveOperationException {
    try {
      return NodeImpl.class
          .getConstructor(long.class, Context.class, boolean.class)
          .newInstance(handle, context, false);
    } catch (NoSuchMethodException e) {
      NodeOptions options = new NodeOptions();
      NodeOptions.class.getMethod("setContext", Context.class).invoke(options, context);
      NodeOptions.class
          .getMethod("setStartParameterServices", boolean.class)
          .invoke(options, false);
      return NodeImpl.class
          .getConstructor(long.class, NodeOptions.class)
          .newInstance(handle, options);
    }
  }

  @Override
  public NodeName name() {
    return new NodeName(node.getNamespace(), node.getName());
  }

  @Override
  public Class<?> generatedClass(String name) throws ClassNotFoundException {
    return Libraries.generated(name);
  }

  @Override
  public Writer publisher(Class<?> type, String topic, Qos qos) {
    Predicate<QoSProfile> hears =
        other ->
            (qos.reliable() || other.getReliability() != Reliability.RELIABLE)
                && (qos.transientLocal() || other.getDurability() != Durability.TRANSIENT_LOCAL);
    return new Entities.Writer(
        node.createPublisher(asMessage(type), topic, profile(qos)),
        () -> matching(node.getSubscriptionsInfo(topic), type, hears));
  }

  @Override
  public Inbox subscription(Class<?> type, String topic, Qos qos, Consumer<Object> receiver) {
    Predicate<QoSProfile> isHeard =
        other ->
            (!qos.reliable() || other.getReliability() != Reliability.BEST_EFFORT)
                && (!qos.transientLocal() || other.getDurability() != Durability.VOLATILE);
    Class<?> buffer = Hollow.subclassOf(type);
    Disposable subscription =
        node.createSubscription(asMessage(type), topic, message -> {}, profile(qos));
    return new Entities.Receiver(
        WaitSet.Kind.SUBSCRIPTION,
        subscription,
        () -> matching(node.getPublishersInfo(topic), type, isHeard),
        () -> {
          Object message = natives.call("Take", subscription.getHandle(), buffer);
          if (message != null) {
            receiver.accept(message);
          }
          return message != null;
        });
  }

  @Override
  public Requester client(
      Class<?> type, String service, Qos qos, BiConsumer<Long, Object> receiver) {
    Client<?> client = checked(() -> node.createClient(asService(type), service, profile(qos)));
    return new Entities.Requester(
        natives,
        client,
        taker(client, type, "Response", (id, reply) -> receiver.accept(id.sequenceNumber, reply)));
  }

  @Override
  public Inbox service(
      Class<?> type, String name, Qos qos, BiConsumer<Object, Consumer<Object>> receiver) {
    Disposable service =
        checked(
            () ->
                node.createService(asService(type), name, (id, asked, reply) -> {}, profile(qos)));
    // rcljava cannot count a service's clients, so one is known only once it has asked.
    AtomicBoolean asked = new AtomicBoolean();
    BiConsumer<RMWRequestId, Object> onRequest =
        (id, request) -> {
          asked.set(true);
          receiver.accept(
              request,
              reply -> natives.sendResponse(service.getHandle(), id, (MessageDefinition) reply));
        };
    return new Entities.Receiver(
        WaitSet.Kind.SERVICE,
        service,
        () -> asked.get() ? Set.of("a client") : Set.of(),
        taker(service, type, "Request", onRequest));
  }

  /** Takes a service's requests or responses, as {@code half} says. */
  private BooleanSupplier taker(
      Disposable entity, Class<?> service, String half, BiConsumer<RMWRequestId, Object> receiver) {
    Class<?> type =
        Hollow.subclassOf(checked(() -> Libraries.generated(service.getName() + "_" + half)));
    return () -> {
      MessageDefinition message = checked(() -> asMessage(type).getConstructor().newInstance());
      RMWRequestId id = natives.take("Take" + half, entity.getHandle(), message);
      if (id != null) {
        receiver.accept(id, message);
      }
      return id != null;
    };
  }

  @Override
  public List<String> topics() {
    return node.getTopicNamesAndTypes().stream().map(topic -> topic.name).toList();
  }

  @Override
  public List<Publication> publications(String topic) {
    return node.getPublishersInfo(topic).stream()
        .map(
            info ->
                new Publication(
                    topic,
                    info.topicType,
                    // The RMWs put a word in capitals in place of a namespace that they do not
                    // know.
                    info.nodeNamespace.startsWith("/")
                        ? (info.nodeNamespace + "/" + info.nodeName).replace("//", "/")
                        : ""))
        .toList();
  }

  @Override
  public List<Inbox> await(List<Inbox> inboxes, Duration timeout) {
    return waitSet.await(inboxes, timeout);
  }

  @Override
  public void wake() {
    waker.reset();
  }

  @Override
  public void dispose() {
    waitSet.dispose();
    waker.dispose();
    release.accept(node);
  }

  private static Set<String> matching(
      Collection<EndpointInfo> endpoints, Class<?> type, Predicate<QoSProfile> compatible) {
    String typeName = type.getName().replace('.', '/');
    return endpoints.stream()
        .filter(other -> other.topicType.equals(typeName) && compatible.test(other.qos))
        .map(other -> HexFormat.of().formatHex(other.endpointGID))
        .collect(Collectors.toSet());
  }

  private static QoSProfile profile(Qos qos) {
    return QoSProfile.keepLast(qos.depth())
        .setReliability(qos.reliable() ? Reliability.RELIABLE : Reliability.BEST_EFFORT)
        .setDurability(qos.transientLocal() ? Durability.TRANSIENT_LOCAL : Durability.VOLATILE);
  }

  @SuppressWarnings("unchecked") // Checked by asSubclass; the transport sends only this class.
  private static Class<MessageDefinition> asMessage(Class<?> type) {
    return (Class<MessageDefinition>) type.asSubclass(MessageDefinition.class);
  }

  private static Class<? extends ServiceDefinition> asService(Class<?> type) {
    return type.asSubclass(ServiceDefinition.class);
  }

  /** Revisions differ in which checked exceptions they declare. */
  private static <T> T checked(Callable<T> action) {
    try {
      return action.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new TransportException("rcljava failed: " + e, e);
    }
  }
}
