package dev.belay.it.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.msg.Cdr;
import dev.belay.msg.Message;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every {@link Transport} must do. A subclass says how to open one. */
abstract class TransportContract extends TransportPair {
  @Test
  void knowsItsNode() {
    assertThat(near.node()).isEqualTo(NodeName.of("near"));
  }

  @Test
  void messagesArriveWholeAndInOrder() {
    Queue<String> heard = new ConcurrentLinkedQueue<>();
    Publisher publisher = connect("/talk", new Qos(true, false, 300), textsInto(heard));
    List<String> said = new ArrayList<>(List.of("", "Grüße, 世界", "x".repeat(300_000)));
    IntStream.range(0, 200).forEach(i -> said.add("message " + i));

    said.forEach(data -> publisher.publish(text(data)));

    awaitSize(heard, said.size());
    assertThat(List.copyOf(heard)).isEqualTo(said);
  }

  @Test
  void anEncodedSubscriptionDropsWhatIsTooLongAndNothingElse() {
    Queue<String> heard = new ConcurrentLinkedQueue<>();
    Qos qos = new Qos(false, false, 10);
    Endpoint subscription =
        near.subscribeEncoded(
            "/talk",
            TEXT,
            qos,
            2_000,
            (peer, cdr) -> heard.add(Cdr.decode(TEXT, cdr).getString("data")));
    Publisher publisher = matched(far.publisher("/talk", TEXT, qos));
    matched(subscription);

    Stream.of(2_100, 200_000).forEach(length -> publisher.publish(text("x".repeat(length))));
    await(
        "one that fits has come",
        () -> {
          publisher.publish(text("y".repeat(1_900)));
          return !heard.isEmpty();
        });

    assertThat(List.copyOf(heard)).containsOnly("y".repeat(1_900));
  }

  @Test
  void aMessageNamesItsSenderAsPeersDoes() {
    Queue<Peer> senders = new ConcurrentLinkedQueue<>();
    Endpoint subscription =
        near.subscribe("/talk", TEXT, Qos.LATCHED, (peer, m) -> senders.add(peer));
    far.publisher("/talk", TEXT, Qos.LATCHED).publish(text("hello"));
    serveSums(far);

    awaitSize(senders, 1);
    assertThat(matched(subscription).peers()).containsExactlyElementsOf(senders);
    assertThat(matched(near.client("/add", ADD)).peers()).containsExactlyElementsOf(senders);
  }

  @Test
  void aNodeHearsItself() {
    Queue<String> heard = new ConcurrentLinkedQueue<>();
    near.subscribe("/talk", TEXT, Qos.DEFAULT, textsInto(heard));
    matched(near.publisher("/talk", TEXT, Qos.DEFAULT)).publish(text("echo"));

    awaitSize(heard, 1);
    assertThat(heard).containsExactly("echo");
  }

  @Test
  void aLateSubscriberGetsWhatIsLatchedOnlyIfItAsks() {
    Publisher publisher = far.publisher("/map", TEXT, Qos.LATCHED);
    publisher.publish(text("old"));
    publisher.publish(text("latest"));
    Queue<String> asking = new ConcurrentLinkedQueue<>();
    Queue<String> notAsking = new ConcurrentLinkedQueue<>();

    near.subscribe("/map", TEXT, Qos.DEFAULT, textsInto(notAsking));
    near.subscribe("/map", TEXT, Qos.LATCHED, textsInto(asking));
    awaitSize(asking, 1);
    assertThat(asking).containsExactly("latest");

    await(
        "the volatile subscriber hears",
        () -> {
          publisher.publish(text("new"));
          return !notAsking.isEmpty();
        });
    assertThat(notAsking).containsOnly("new");
  }

  @Test
  void aReliableSubscriberDoesNotHearABestEffortPublisher() {
    Queue<String> reliable = new ConcurrentLinkedQueue<>();
    Queue<String> bestEffort = new ConcurrentLinkedQueue<>();
    Endpoint strict = near.subscribe("/scan", TEXT, Qos.DEFAULT, textsInto(reliable));
    Publisher publisher = connect("/scan", Qos.SENSOR_DATA, textsInto(bestEffort));

    await(
        "the best-effort subscriber hears",
        () -> {
          publisher.publish(text("scan"));
          return bestEffort.size() >= 3;
        });

    assertThat(reliable).isEmpty();
    assertThat(strict.peers()).isEmpty();
  }

  @Test
  void aListenerThatThrowsStopsNothing() {
    Queue<String> heard = new ConcurrentLinkedQueue<>();
    Publisher publisher =
        connect(
            "/talk",
            Qos.DEFAULT,
            textsInto(heard)
                .andThen(
                    (peer, message) -> {
                      if (heard.size() == 1) {
                        throw new IllegalStateException("thrown on purpose by a test");
                      }
                    }));

    publisher.publish(text("first"));
    publisher.publish(text("second"));

    awaitSize(heard, 2);
    assertThat(heard).containsExactly("first", "second");
  }

  @Test
  void aRequestSentAsSoonAsTheServerIsListedIsAnswered() {
    for (int i = 0; i < 10; i++) {
      String service = "/add" + i;
      Queue<Long> sums = new ConcurrentLinkedQueue<>();
      ServiceClient client = near.client(service, ADD);
      AtomicBoolean sent = new AtomicBoolean();
      Message request = add(i, Long.MIN_VALUE);
      client.onPeersChanged(
          () -> {
            if (!client.peers().isEmpty() && !sent.getAndSet(true)) {
              client.call(request, sumsInto(sums));
            }
          });
      far.serve(service, ADD, (asked, reply) -> reply.accept(sum(asked)));

      awaitSize(sums, 1);
      assertThat(sums).containsExactly(Long.MIN_VALUE + i);
    }
  }

  @Test
  void withoutAServerNothingIsSentThenOrLater() {
    ServiceClient client = near.client("/add", ADD);
    Queue<Long> sums = new ConcurrentLinkedQueue<>();
    assertThat(client.peers()).isEmpty();
    assertThat(client.refusal()).isEmpty();
    assertThatThrownBy(() -> client.call(add(1, 1), sumsInto(sums)))
        .isInstanceOf(TransportException.class);

    serveSums(far);
    matched(client).call(add(2, 2), sumsInto(sums));

    awaitSize(sums, 1);
    assertThat(sums).containsExactly(4L);
  }

  @Test
  void repliesFindTheirCallsInAnyOrderAndAmongSeveralClients() {
    List<Runnable> parked = new CopyOnWriteArrayList<>();
    ServiceClient first =
        connect((request, reply) -> parked.add(0, () -> reply.accept(sum(request))));
    List<ServiceClient> clients =
        List.of(
            first, matched(near.client("/add", ADD)), matched(open("third").client("/add", ADD)));
    Queue<List<Long>> answers = new ConcurrentLinkedQueue<>();
    for (long i = 0; i < 6; i++) {
      long asked = i;
      clients
          .get((int) i % 3)
          .call(add(i, 0), (server, reply) -> answers.add(List.of(asked, reply.getLong("sum"))));
    }
    awaitSize(parked, 6);

    parked.forEach(Runnable::run);

    awaitSize(answers, 6);
    assertThat(answers)
        .containsExactlyInAnyOrderElementsOf(
            LongStream.range(0, 6).mapToObj(i -> List.of(i, i)).toList());
  }

  @Test
  void aForgottenCallHearsNothing() {
    List<Runnable> parked = new CopyOnWriteArrayList<>();
    ServiceClient client =
        connect((request, reply) -> parked.add(() -> reply.accept(sum(request))));
    Queue<Long> sums = new ConcurrentLinkedQueue<>();
    ServiceClient.Call forgotten = client.call(add(1, 0), sumsInto(sums));
    client.call(add(2, 0), sumsInto(sums));
    awaitSize(parked, 2);

    forgotten.forget();
    forgotten.forget();
    parked.forEach(Runnable::run);

    awaitSize(sums, 1);
    assertThat(sums).containsExactly(2L);
  }

  @Test
  void aListenerMayUseTheTransport() {
    serveSums(far);
    ServiceClient client = matched(near.client("/add", ADD));
    Queue<Long> sums = new ConcurrentLinkedQueue<>();

    client.call(
        add(1, 2),
        (server, reply) -> {
          near.publisher("/made_in_a_listener", TEXT, Qos.DEFAULT).close();
          client.call(
              add(reply.getLong("sum"), 4),
              (again, second) -> {
                near.close();
                sums.add(second.getLong("sum"));
              });
        });

    awaitSize(sums, 1);
    assertThat(sums).containsExactly(7L);
  }

  @Test
  void aFloodedTopicDoesNotStarveAService() {
    serveSums(far);
    ServiceClient client = matched(near.client("/add", ADD));
    Publisher flood = connect("/flood", Qos.DEFAULT, (peer, message) -> {});
    Queue<Long> sums = new ConcurrentLinkedQueue<>();

    for (int i = 1; i <= 10; i++) {
      int expected = i;
      client.call(add(i, 0), sumsInto(sums));
      await(
          "the reply has come",
          () -> {
            IntStream.range(0, 50).forEach(n -> flood.publish(text("feedback")));
            return sums.size() >= expected;
          });
    }

    assertThat(sums).containsExactlyElementsOf(LongStream.rangeClosed(1, 10).boxed().toList());
  }

  @Test
  void aServerThatComesAndGoesIsAnnounced() {
    ServiceClient client = near.client("/add", ADD);
    Deque<Set<Peer>> seen = new ConcurrentLinkedDeque<>();
    client.onPeersChanged(() -> seen.add(client.peers()));

    Endpoint server = serveSums(far);
    await("the server is announced", () -> !seen.isEmpty() && !seen.getLast().isEmpty());
    Set<Peer> first = client.peers();
    server.close();
    server.close();
    await("its end is announced", () -> seen.getLast().isEmpty());
    serveSums(open("successor"));
    await("the successor is announced", () -> !seen.getLast().isEmpty());

    if (!first.contains(Peer.ANONYMOUS)) {
      assertThat(client.peers()).hasSize(1).doesNotContainAnyElementsOf(first);
    }
  }

  @Test
  void aSuccessorIsNotSentOldRequests() {
    Queue<Message> asked = new ConcurrentLinkedQueue<>();
    ServiceClient client = connect((request, reply) -> asked.add(request));
    client.call(add(1, 0), (server, reply) -> {});
    awaitSize(asked, 1);
    far.close();
    await("the server has gone", () -> client.peers().isEmpty());

    open("successor").serve("/add", ADD, (request, reply) -> asked.add(request));
    matched(client).call(add(2, 0), (server, reply) -> {});

    awaitSize(asked, 2);
    assertThat(asked).containsExactly(add(1, 0), add(2, 0));
  }

  @Test
  void whatWasSentJustBeforeCloseArrives() {
    Queue<Message> asked = new ConcurrentLinkedQueue<>();
    ServiceClient client = connect((request, reply) -> asked.add(request));

    IntStream.range(0, 8).forEach(i -> client.call(add(i, 0), (server, reply) -> {}));
    near.close();

    awaitSize(asked, 8);
    assertThat(asked)
        .extracting(request -> request.getInt("a"))
        .containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
  }

  @Test
  void aReplyAfterTheServerClosedDoesNothing() {
    List<Consumer<Message>> replies = new CopyOnWriteArrayList<>();
    Queue<Long> sums = new ConcurrentLinkedQueue<>();
    ServiceClient client = connect((request, reply) -> replies.add(reply));
    client.call(add(1, 1), sumsInto(sums));
    awaitSize(replies, 1);

    far.close();
    replies.get(0).accept(sum(add(1, 1)));

    await("the server has gone", () -> client.peers().isEmpty());
    assertThat(sums).isEmpty();
  }

  @Test
  void aClosedTransportRefusesEverything() {
    ServiceClient client = connect((request, reply) -> {});
    Publisher publisher = near.publisher("/talk", TEXT, Qos.DEFAULT);

    near.close();
    near.close();

    List<Runnable> uses =
        List.of(
            () -> publisher.publish(text("late")),
            () -> client.call(add(1, 1), (server, reply) -> {}),
            () -> near.publisher("/talk", TEXT, Qos.DEFAULT),
            () -> near.subscribe("/talk", TEXT, Qos.DEFAULT, (peer, message) -> {}),
            () -> near.client("/add", ADD),
            () -> serveSums(near));
    uses.forEach(use -> assertThatThrownBy(use::run).isInstanceOf(TransportException.class));
    publisher.close();
    client.close();
  }
}
