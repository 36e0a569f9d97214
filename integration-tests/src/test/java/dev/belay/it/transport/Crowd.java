package dev.belay.it.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.it.support.Await;
import dev.belay.it.support.FastDds;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.Transport;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** The process of {@link CrowdTest}'s Belay nodes, with default discovery. */
final class Crowd {
  static final int CLIENTS = 60;

  private static final int AT_ONCE = 6;
  private static final Interfaces INTERFACES = Interfaces.bundled(Distro.JAZZY);

  private Crowd() {}

  public static void main(String[] arguments) throws Exception {
    if (arguments[0].equals("talk")) {
      talk();
    } else {
      ask();
    }
    System.exit(0);
  }

  /** For each number that it reads, a new node publishes that number until the next. */
  private static void talk() throws IOException {
    Interfaces interfaces =
        INTERFACES.withPackage("peer_msgs", CyclonePeer.SOURCES.resolve("peer_msgs"));
    MessageLayout layout = interfaces.action("peer_msgs/action/Drive").feedbackMessage();
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line; (line = input.readLine()) != null; ) {
      try (Transport node = FastDds.open("talker", new Reach.Graph(), interfaces)) {
        Await.until("it knows the listeners", () -> node.graph().announcements().size() >= 3);
        Publisher publisher = node.publisher("/drive/_action/feedback", layout, Qos.DEFAULT);
        System.out.println("talking " + line);
        while (!input.ready()) {
          publisher.publish(layout.defaults().with("feedback.step", Integer.parseInt(line)));
          LockSupport.parkNanos(20_000_000);
        }
      }
    }
  }

  private static void ask() throws InterruptedException {
    AtomicInteger answered = new AtomicInteger();
    Callable<Object> node =
        () -> {
          try (Transport transport = FastDds.open("asker", new Reach.Graph(), INTERFACES)) {
            return answered.addAndGet(firstRequestIsAnswered(transport) ? 1 : 0);
          }
        };
    Executors.newFixedThreadPool(AT_ONCE).invokeAll(Collections.nCopies(CLIENTS, node));
    System.out.println("answered " + answered + " of " + CLIENTS);
  }

  private static boolean firstRequestIsAnswered(Transport transport) {
    ServiceLayout layout = INTERFACES.service("action_msgs/srv/CancelGoal");
    try (ServiceClient client = transport.client("/drive/_action/cancel_goal", layout)) {
      Await.until("the server is listed", () -> !client.peers().isEmpty());
      CompletableFuture<Boolean> answer = new CompletableFuture<>();
      client.call(layout.request().defaults(), (server, reply) -> answer.complete(true));
      return answer.completeOnTimeout(false, 10, TimeUnit.SECONDS).join();
    }
  }
}
