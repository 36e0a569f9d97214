package dev.belay.it.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.contentOf;

import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The contract, and what the embedded transport promises beyond it. */
final class FastDdsContractTest extends TransportContract {
  @Override
  Transport open(TransportOptions options) {
    return TransportProvider.named("fastdds").open(options);
  }

  @Test
  void aBurstWaitsForABusyServerWithoutLoss() {
    Semaphore busy = new Semaphore(0);
    ServiceClient client =
        connect(
            (request, reply) -> {
              busy.acquireUninterruptibly();
              reply.accept(sum(request));
            });
    Queue<Long> sums = new ConcurrentLinkedQueue<>();

    LongStream.range(0, 2000).forEach(i -> client.call(add(i, 0), sumsInto(sums)));
    busy.release(2000);

    awaitSize(sums, 2000);
    assertThat(List.copyOf(sums)).isEqualTo(LongStream.range(0, 2000).boxed().toList());
  }

  @Test
  void aClientSeesTwoServersInOneProcess() {
    serveSums(far);
    ServiceClient client = matched(near.client("/add", ADD));
    assertThat(client.hasTwinServers()).isFalse();

    Endpoint twin = serveSums(far);
    await("it sees both", client::hasTwinServers);
    twin.close();

    await("it sees one", () -> !client.hasTwinServers());
  }

  @Test
  void itsThreadsYieldAndTheCallersDoesNot() {
    Queue<String> policies = new ConcurrentLinkedQueue<>();
    near.subscribe("/talk", TEXT, Qos.DEFAULT, (peer, message) -> policies.add(schedulingPolicy()));
    matched(far.publisher("/talk", TEXT, Qos.DEFAULT)).publish(text("hello"));

    awaitSize(policies, 1);
    assertThat(policies).as("SCHED_BATCH").containsExactly("3");
    assertThat(schedulingPolicy()).as("SCHED_OTHER").isEqualTo("0");
  }

  /** Field 41 of a thread's stat, whose second is a name in brackets. */
  private static String schedulingPolicy() {
    String stat = contentOf(new File("/proc/thread-self/stat"));
    return stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)[41 - 3];
  }

  @Test
  void aSlowSubscriberKeepsOnlyItsDepth() {
    Queue<String> heard = new ConcurrentLinkedQueue<>();
    Semaphore slow = new Semaphore(0);
    near.subscribe(
        "/talk",
        TEXT,
        Qos.DEFAULT,
        textsInto(heard).andThen((peer, message) -> slow.acquireUninterruptibly()));
    Publisher publisher = matched(far.publisher("/talk", TEXT, Qos.DEFAULT));
    publisher.publish(text("first"));
    awaitSize(heard, 1);

    IntStream.range(0, 100).forEach(i -> publisher.publish(text("" + i)));
    far.close(); // Returns once all are acknowledged, and so queued.
    slow.release(1000);

    await("the last has come", () -> heard.contains("99"));
    assertThat(heard).hasSize(1 + Qos.DEFAULT.depth());
  }

  @Test
  void aFloodThatIsGatheredArrivesWholeAndInOrder() {
    int count = 10_000;
    Qos roomy = new Qos(true, false, count);
    Queue<String> heard = new ConcurrentLinkedQueue<>();
    Transport gathering = open("gathering", Map.of("BELAY_DDS_GATHER_MILLIS", "10"));
    gathering.subscribe("/talk", TEXT, roomy, textsInto(heard));
    Publisher publisher = matched(far.publisher("/talk", TEXT, roomy));
    List<String> said = IntStream.range(0, count).mapToObj(String::valueOf).toList();

    said.forEach(line -> publisher.publish(text(line)));

    awaitSize(heard, count);
    assertThat(List.copyOf(heard)).isEqualTo(said);
  }

  @Test
  void whatWasPublishedJustBeforeItsPublisherClosedArrives() {
    Queue<String> heard = new ConcurrentLinkedQueue<>();
    for (int i = 0; i < 20; i++) {
      try (Publisher publisher = connect("/once" + i, Qos.DEFAULT, textsInto(heard))) {
        publisher.publish(text("x".repeat(200_000)));
      }
    }
    awaitSize(heard, 20);
    assertThat(heard).hasSize(20);
  }

  @Test
  void eachOfTwoServersAnswers() {
    serveSums(far);
    serveSums(open("twin"));
    ServiceClient client = near.client("/add", ADD);
    await("both are matched", () -> client.peers().size() == 2);
    Queue<Peer> answered = new ConcurrentLinkedQueue<>();

    client.call(add(1, 2), (server, reply) -> answered.add(server));

    awaitSize(answered, 2);
    assertThat(answered).containsExactlyInAnyOrderElementsOf(client.peers());
  }

  /** With readers in two participants, a writer names none in its packets. */
  @Test
  void aMessageReachesEachOfTheSubscriptionsThatComeAndGo() {
    Queue<String> first = new ConcurrentLinkedQueue<>();
    Queue<String> second = new ConcurrentLinkedQueue<>();
    Transport third = open("third");
    // So that its reader has another id.
    third.subscribe("/other", TEXT, Qos.DEFAULT, (peer, message) -> {});
    third.subscribe("/talk", TEXT, Qos.DEFAULT, (peer, message) -> {});
    Endpoint early = near.subscribe("/talk", TEXT, Qos.DEFAULT, textsInto(first));
    Publisher publisher = far.publisher("/talk", TEXT, Qos.LATCHED);
    matched(early);
    await("both are matched", () -> publisher.peers().size() == 2);
    publisher.publish(text("one"));
    awaitSize(first, 1);

    near.subscribe("/talk", TEXT, Qos.LATCHED, textsInto(second));
    awaitSize(second, 1);
    publisher.publish(text("two"));
    awaitSize(first, 2);
    early.close();
    publisher.publish(text("three"));

    awaitSize(second, 3);
    assertThat(first).containsExactly("one", "two");
    assertThat(second).containsExactly("one", "two", "three");
  }

  @Test
  void aMessageOfAnotherLayoutIsDroppedAndStopsNothing(@TempDir Path folder) throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("msg")).resolve("String.msg"), "uint32[] data");
    MessageLayout other = INTERFACES.withPackage("std_msgs", folder).message(TEXT.name());
    Queue<Message> heard = new ConcurrentLinkedQueue<>();
    near.subscribe("/talk", other, Qos.DEFAULT, (peer, message) -> heard.add(message));
    Publisher publisher = matched(far.publisher("/talk", TEXT, Qos.DEFAULT));

    publisher.publish(text("too short for as many numbers as it has letters"));
    publisher.publish(text("")); // A length of 1 and four bytes, with the padding.

    awaitSize(heard, 1);
    assertThat(heard).singleElement().satisfies(m -> assertThat(m.getDoubles("data")).hasSize(1));
  }

  @Test
  void oneTopicCannotHaveTwoTypesAtOnce() {
    MessageLayout flag = INTERFACES.message("std_msgs/msg/Bool");
    Endpoint first = near.subscribe("/talk", TEXT, Qos.DEFAULT, (peer, message) -> {});
    assertThatThrownBy(() -> near.publisher("/talk", flag, Qos.DEFAULT))
        .isInstanceOf(TransportException.class)
        .hasMessageContaining("already in use here as std_msgs::msg::dds_::String_");

    first.close();
    near.publisher("/talk", flag, Qos.DEFAULT).close();
  }

  @Test
  void closingWhileOtherThreadsSendAndMakeEndpointsIsSafe() {
    ServiceClient client = connect((request, reply) -> reply.accept(sum(request)));
    AtomicInteger done = new AtomicInteger();
    List<Runnable> jobs =
        List.of(
            () -> client.call(add(1, 1), (server, reply) -> {}).forget(),
            () -> near.client("/add", ADD).close(),
            () -> serveSums(far).close());
    List<CompletableFuture<Void>> running = new ArrayList<>();
    for (Runnable job : jobs) {
      Runnable forever =
          () -> {
            while (true) {
              job.run();
              done.incrementAndGet();
            }
          };
      running.add(CompletableFuture.runAsync(forever, task -> new Thread(task).start()));
    }
    await("all are busy", () -> done.get() > 500);

    near.close();
    far.close();

    running.forEach(
        job -> assertThatThrownBy(job::join).hasCauseInstanceOf(TransportException.class));
  }
}
