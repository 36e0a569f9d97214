package dev.belay.transport.fastdds;

import dev.belay.msg.Cdr;
import dev.belay.msg.Message;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.ServiceHandler;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Set;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A service's server, which answers each client in that client's convention. */
final class DdsServer extends DdsEndpoint {
  private static final Logger LOG = LoggerFactory.getLogger(DdsServer.class);

  /** Longer than DDS takes to match a live client, or to give up on a dead one. */
  private static final Duration LONGEST_HOLD = Duration.ofSeconds(30);

  private final ServiceLayout layout;
  private final ServiceHandler handler;
  private final Entity replies;
  private final Entity requests;

  /** Replies whose client's reader is not matched yet, and so would miss them. Oldest first. */
  private final Deque<Reply> held = new ArrayDeque<>();

  private boolean expiryScheduled;

  DdsServer(Participant participant, String service, ServiceLayout layout, ServiceHandler handler) {
    super(participant, service);
    this.layout = layout;
    this.handler = handler;
    this.replies =
        participant.writer(DdsTopic.replies(service, layout), SERVICE_QOS, this::readerMatched);
    this.requests =
        participant.reader(
            DdsTopic.requests(service, layout), SERVICE_QOS, this::writerMatched, this::receive);
    String id = participant.guid().peer().id() + "." + replies.id();
    open("serviceid=" + id + ";", replies, requests);
  }

  private void receive(Sample sample) {
    Guid writer = sample.writer();
    Convention convention = Convention.ofVendor(writer.vendor());
    if (convention == null) {
      dropped("the request format of " + Convention.describe(writer.vendor()) + " is unknown");
    } else if (convention == Convention.FAST_DDS) {
      Guid client = sample.related().equals(Guid.UNKNOWN) ? writer : sample.related();
      long sequence = sample.sequence();
      handle(sample.payload(), cdr -> new Reply(client, client, sequence, cdr));
    } else {
      CycloneHeader header = CycloneHeader.read(sample.payload());
      if (header == null) {
        dropped("it is too short to be a request");
        return;
      }
      handle(
          CycloneHeader.remove(sample.payload()),
          cdr -> new Reply(writer, Guid.UNKNOWN, Bridge.NO_SEQUENCE, header.insertInto(cdr)));
    }
  }

  private void handle(byte[] cdr, Function<byte[], Reply> address) {
    Message request = decode(layout.request(), cdr);
    if (request != null) {
      handler.handle(
          request,
          response -> send(address.apply(Cdr.encode(layout.response().convert(response)))));
    }
  }

  private synchronized void send(Reply reply) {
    if (isClosed()) {
      return;
    }
    if (canHear(reply.client)) {
      write(reply);
      return;
    }
    if (held.size() == SERVICE_QOS.depth()) {
      held.removeFirst();
    }
    held.addLast(reply);
    scheduleExpiry();
  }

  private boolean canHear(Guid client) {
    if (client.isReader()) {
      return readyReaders.contains(client);
    }
    // Only the client's writer is known. Each client has one reader and one writer, so its reader
    // is matched once its participant has as many readers as writers.
    long ready = readyReaders.stream().filter(client::sameParticipant).count();
    return ready > 0 && ready >= writers.stream().filter(client::sameParticipant).count();
  }

  private void write(Reply reply) {
    try {
      replies.write(reply.payload, Bridge.ANY_VENDOR, reply.related, reply.relatedSequence);
    } catch (TransportException e) {
      if (!isClosed()) {
        LOG.warn("A reply was lost: {}", e.getMessage());
      }
    }
  }

  private void scheduleExpiry() {
    if (!expiryScheduled && !held.isEmpty()) {
      expiryScheduled = true;
      participant.schedule(LONGEST_HOLD, this::expire);
    }
  }

  private synchronized void expire() {
    long now = System.nanoTime();
    held.removeIf(reply -> now - reply.madeAt >= LONGEST_HOLD.toNanos());
    expiryScheduled = false;
    scheduleExpiry();
  }

  @Override
  Set<Peer> matchesChanged() {
    for (Iterator<Reply> waiting = held.iterator(); waiting.hasNext(); ) {
      Reply reply = waiting.next();
      if (canHear(reply.client)) {
        waiting.remove();
        write(reply);
      }
    }
    return completePeers();
  }

  @Override
  void release() {
    requests.close();
    synchronized (this) {
      // The last chance to send them. They are likely to reach a reader that is matched but has not
      // confirmed it.
      held.forEach(this::write);
      held.clear();
    }
    replies.close();
  }

  /** {@code client} is the client's reader if the request named it, and else its writer. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Reply(
      Guid client, Guid related, long relatedSequence, byte[] payload, long madeAt) {
    Reply(Guid client, Guid related, long relatedSequence, byte[] payload) {
      this(client, related, relatedSequence, payload, System.nanoTime());
    }
  }
}
