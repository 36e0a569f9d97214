package dev.belay.rcljava.real;

import static java.util.concurrent.TimeUnit.SECONDS;

import builtin_interfaces.msg.Time;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.rcljava.binding.RclJava;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import java.io.File;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.ros2.rcljava.RCLJava;
import org.ros2.rcljava.node.Node;
import org.ros2.rcljava.qos.QoSProfile;
import org.ros2.rcljava.qos.policies.Durability;

/** Programs that have rcljava on their class path, and whose exit is what is tested. */
final class Application {
  private static final MessageLayout TIME = Sourced.INTERFACES.message("builtin_interfaces/Time");

  private Application() {}

  public static void main(String[] args) throws Exception {
    try {
      switch (args[0]) {
        case "shared-node" -> sharedNode();
        case "own-node" -> ownNode();
        case "ports" -> sharedMemoryPorts();
        case "graph" -> Sourced.open("joined", new Reach.Loopback()).close();
        default -> exitWhileBusy();
      }
    } catch (TransportException e) {
      System.out.println("refused: " + e.getMessage());
    }
  }

  private static void sharedNode() throws Exception {
    RCLJava.rclJavaInit();
    Node node = RCLJava.createNode("application");
    String topic = "/t" + UUID.randomUUID().toString().replace("-", "");
    RclJava.transportOn(node).close();
    Transport transport = RclJava.transportOn(node);
    System.out.println("node " + transport.node());

    CompletableFuture<Time> toApplication = new CompletableFuture<>();
    node.createSubscription(
        Time.class,
        topic,
        toApplication::complete,
        QoSProfile.keepLast(1).setDurability(Durability.TRANSIENT_LOCAL));
    Publisher publisher = transport.publisher(topic, TIME, Qos.LATCHED);
    publisher.publish(TIME.defaults().with("sec", 7));
    while (!toApplication.isDone()) {
      RCLJava.spinOnce(node);
    }
    System.out.println("application heard " + toApplication.get().getSec());
    System.out.println("belay heard " + hear(transport, topic));

    RCLJava.shutdown();
    publisher.publish(TIME.defaults());
  }

  private static void ownNode() throws Exception {
    try (Transport transport = Sourced.open("own", Reach.Isolated.fresh())) {
      RCLJava.rclJavaInit();
      RCLJava.shutdown();
      transport.client("/cancel", Sourced.INTERFACES.service("action_msgs/CancelGoal"));
      transport.publisher("/t", TIME, Qos.LATCHED).publish(TIME.defaults().with("sec", 8));
      System.out.println("belay heard " + hear(transport, "/t"));
    }
  }

  /** Fast DDS holds a lock file open for each shared-memory port on which it listens. */
  private static void sharedMemoryPorts() throws Exception {
    try (Transport transport = Sourced.open("ports", Reach.Isolated.fresh())) {
      int ports = 0;
      for (File descriptor : new File("/proc/self/fd").listFiles()) {
        ports += descriptor.getCanonicalPath().matches(".*/fastrtps_port\\d+_el") ? 1 : 0;
      }
      System.out.println(transport.node() + " listens on " + ports + " shared-memory ports");
    }
  }

  private static void exitWhileBusy() throws Exception {
    Transport transport = Sourced.open("busy", Reach.Isolated.fresh());
    Publisher publisher = transport.publisher("/t", TIME, Qos.LATCHED);
    transport.subscribe("/t", TIME, Qos.LATCHED, (peer, message) -> publisher.publish(message));
    publisher.publish(TIME.defaults());
    System.out.println("belay heard " + hear(transport, "/t"));
  }

  private static int hear(Transport transport, String topic) throws Exception {
    CompletableFuture<Message> heard = new CompletableFuture<>();
    transport.subscribe(topic, TIME, Qos.LATCHED, (peer, message) -> heard.complete(message));
    return heard.get(30, SECONDS).getInt("sec");
  }
}
