package dev.belay.it.transport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.Await;
import dev.belay.it.support.FastDds;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.transport.Announcement;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each DDS endpoint makes the next one dearer, so a node with very many opens them on demand. */
class ManyNamesTest {
  private static final Interfaces INTERFACES = Interfaces.bundled(Distro.JAZZY);
  private static final ServiceLayout ADD = INTERFACES.service("example_interfaces/srv/AddTwoInts");
  private static final MessageLayout TEXT = INTERFACES.message("std_msgs/msg/String");

  @Test
  void aClientOrSubscriptionBeyondTheFirstHundredsOpensWhenItsOtherEndAppears() {
    var reach = new Reach.Isolated(UUID.randomUUID().toString());
    try (Transport belay = FastDds.open("belay", reach, INTERFACES);
        Transport robot = FastDds.open("robot", reach, INTERFACES)) {
      robot.publisher("/early", TEXT, Qos.LATCHED).publish(TEXT.defaults());
      Await.until("the publisher is known", () -> names(belay).contains("/early"));
      List<ServiceClient> clients =
          IntStream.range(0, 1000).mapToObj(i -> belay.client("/add" + i, ADD)).toList();
      var message = new CompletableFuture<Message>();
      belay.subscribe("/early", TEXT, Qos.LATCHED, (peer, text) -> message.complete(text));
      clients.get(998).close();
      robot.serve("/add998", ADD, (request, reply) -> {});
      robot.serve("/add999", ADD, (request, reply) -> reply.accept(ADD.response().defaults()));

      ServiceClient last = clients.get(999);
      Await.until("the server is found", () -> !last.peers().isEmpty());
      var response = new CompletableFuture<Message>();
      last.call(ADD.request().defaults(), (server, reply) -> response.complete(reply));

      Await.until("both have come", () -> response.isDone() && message.isDone());
      assertThat(names(robot)).contains("/add0", "/add999").doesNotContain("/add997", "/add998");
    }
  }

  @Test
  void suchAClientCanCallAsSoonAsItListsAServer() throws InterruptedException {
    var reach = Reach.Isolated.fresh();
    try (Transport belay = FastDds.open("belay", reach, INTERFACES);
        Transport robot = FastDds.open("robot", reach, INTERFACES)) {
      IntStream.range(0, 256).forEach(i -> belay.client("/unserved" + i, ADD));
      for (int i = 0; i < 100; i++) {
        robot.serve("/add" + i, ADD, (request, reply) -> {});
      }
      var failures = new LinkedBlockingQueue<Optional<String>>();

      for (int i = 0; i < 100; i++) {
        ServiceClient client = belay.client("/add" + i, ADD);
        var called = new AtomicBoolean();
        Runnable callOnce =
            () -> {
              if (!client.peers().isEmpty() && !called.getAndSet(true)) {
                failures.add(failureOf(client));
              }
            };
        client.onPeersChanged(callOnce);
        callOnce.run();
        assertThat(failures.take()).isEmpty();
      }
    }
  }

  private static Optional<String> failureOf(ServiceClient client) {
    try {
      client.call(ADD.request().defaults(), (server, reply) -> {}).forget();
      return Optional.empty();
    } catch (TransportException e) {
      return Optional.of(e.getMessage());
    }
  }

  private static List<String> names(Transport viewer) {
    return viewer.graph().announcements().stream().map(Announcement::name).toList();
  }
}
