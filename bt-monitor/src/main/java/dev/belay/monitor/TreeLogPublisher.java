package dev.belay.monitor;

import dev.belay.core.Node;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeObserver;
import dev.belay.monitor.output.Outlet;
import dev.belay.monitor.output.Worker;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.definition.InterfaceException;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Remapping;
import dev.belay.ros2.transport.TransportException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Publishes transitions as Nav2's navigator does, for the tools that read its log topic. */
final class TreeLogPublisher implements Outlet, Worker.Routine, TreeObserver {
  private static final Logger LOG = LoggerFactory.getLogger(TreeLogPublisher.class);
  private static final String TOPIC = "behavior_tree_log";
  private static final int MOST_PER_MESSAGE = 1000;

  private final RosContext ros;
  private final MessageLayout log;
  private final MessageLayout change;
  private final Publisher publisher;
  private final Worker worker = new Worker("tree-log");

  // For the worker's thread only.
  private final List<Message> changes = new ArrayList<>();
  private boolean warned;

  private TreeLogPublisher(RosContext ros) {
    this.ros = ros;
    log = ros.interfaces().message("nav2_msgs/msg/BehaviorTreeLog");
    change = ros.interfaces().message("nav2_msgs/msg/BehaviorTreeStatusChange");
    publisher =
        ros.transport().publisher(ros.resolve(Remapping.Kind.TOPIC, TOPIC), log, Qos.DEFAULT);
    worker.start(this);
  }

  /** Empty, with a warning, if this installation lacks the message. */
  static Optional<Outlet> open(RosContext ros) {
    try {
      return Optional.of(new TreeLogPublisher(ros));
    } catch (InterfaceException | TransportException e) {
      LOG.warn("{} is not published: {}", TOPIC, e.getMessage());
      return Optional.empty();
    }
  }

  @Override
  public void watch(Tree tree) {
    tree.addObserver(this);
  }

  @Override
  public void onTransition(Node node, Status from, Status to) {
    Instant when = ros.rosTime().instant();
    worker.offer(() -> add(when, node, from, to));
  }

  private void add(Instant when, Node node, Status from, Status to) {
    Message message =
        stamped(change, when)
            .with("node_name", node.config().name())
            .with("previous_status", from.name())
            .with("current_status", to.name());
    // Humble's message has no UID.
    changes.add(change.has("uid") ? message.with("uid", node.config().uid() & 0xFFFF) : message);
    if (changes.size() == MOST_PER_MESSAGE) {
      publish();
    }
  }

  private static Message stamped(MessageLayout layout, Instant when) {
    return layout
        .defaults()
        .with("timestamp.sec", (int) when.getEpochSecond())
        .with("timestamp.nanosec", when.getNano());
  }

  private void publish() {
    List<Message> batch = List.copyOf(changes);
    changes.clear();
    publisher.publish(stamped(log, ros.rosTime().instant()).with("event_log", batch));
  }

  @Override
  public void afterBatch(long newlyDropped) {
    if (newlyDropped > 0 && !warned) {
      warned = true;
      LOG.warn("{} lacks transitions that came faster than they could be published", TOPIC);
    }
    if (!changes.isEmpty()) {
      publish();
    }
  }

  /**
   * The publisher is left to close with the transport, which gives its last message time to arrive.
   */
  @Override
  public void close() {
    worker.close();
  }
}
