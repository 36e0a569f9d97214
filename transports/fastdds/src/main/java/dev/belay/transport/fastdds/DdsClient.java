package dev.belay.transport.fastdds;

import dev.belay.msg.Cdr;
import dev.belay.msg.Message;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.ServiceClient.Call;
import dev.belay.ros2.transport.TransportException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A service's client, in the convention of the servers that it is matched with. */
final class DdsClient extends DdsEndpoint implements ServiceClient {
  private final ServiceLayout layout;
  private final Entity replies;
  private final Entity requests;
  private final long cycloneId;

  /** By the sequence number that a reply will carry. */
  private final Map<Long, BiConsumer<Peer, Message>> fastCalls = new HashMap<>();

  private final Map<Long, BiConsumer<Peer, Message>> cycloneCalls = new HashMap<>();
  private long lastCycloneSequence;

  /** Null while nothing may be sent. */
  private @Nullable Convention convention;

  private volatile Optional<String> refusal = Optional.empty();

  DdsClient(Participant participant, String service, ServiceLayout layout) {
    super(participant, service);
    this.layout = layout;
    // The GUID keeps apart two processes whose generators were seeded at the same instant.
    this.cycloneId = ThreadLocalRandom.current().nextLong() ^ participant.guid().high();
    this.replies =
        participant.reader(
            DdsTopic.replies(service, layout), SERVICE_QOS, this::writerMatched, this::receive);
    this.requests =
        participant.writer(DdsTopic.requests(service, layout), SERVICE_QOS, this::readerMatched);
    // The reader is opened first: a server waits only briefly for that reader before it drops a
    // reply.
    openWhenUseful("clientid=" + Long.toHexString(cycloneId) + ";", replies, requests);
  }

  @Override
  public Call call(Message request, BiConsumer<Peer, Message> listener) {
    byte[] cdr = Cdr.encode(layout.request().convert(request));
    checkOpen();
    // A reply waits for this lock, so it cannot come before its call is registered.
    synchronized (this) {
      if (convention == null) {
        throw new TransportException(
            refusal.or(this::typeMismatch).orElse("no server of " + name + " is matched"));
      }
      if (convention == Convention.FAST_DDS) {
        long sequence = requests.write(cdr, convention.vendor, replies.guid(), Bridge.NO_SEQUENCE);
        return register(fastCalls, sequence, listener);
      }
      byte[] payload = new CycloneHeader(cycloneId, ++lastCycloneSequence).insertInto(cdr);
      requests.write(payload, convention.vendor, Guid.UNKNOWN, Bridge.NO_SEQUENCE);
      return register(cycloneCalls, lastCycloneSequence, listener);
    }
  }

  private Call register(
      Map<Long, BiConsumer<Peer, Message>> calls,
      long sequence,
      BiConsumer<Peer, Message> listener) {
    calls.put(sequence, listener);
    return () -> {
      synchronized (this) {
        calls.remove(sequence);
      }
    };
  }

  /** Every client receives every reply, and keeps its own. */
  private void receive(Sample sample) {
    Convention used = Convention.ofVendor(sample.writer().vendor());
    if (used == Convention.FAST_DDS) {
      if (sample.related().equals(replies.guid()) || sample.related().equals(requests.guid())) {
        deliver(fastCalls, sample.relatedSequence(), sample.writer(), sample.payload());
      }
    } else if (used == Convention.CYCLONE_DDS) {
      CycloneHeader header = CycloneHeader.read(sample.payload());
      if (header != null && header.client() == cycloneId) {
        byte[] cdr = CycloneHeader.remove(sample.payload());
        deliver(cycloneCalls, header.sequence(), sample.writer(), cdr);
      }
    }
  }

  private void deliver(
      Map<Long, BiConsumer<Peer, Message>> calls, long sequence, Guid server, byte[] cdr) {
    BiConsumer<Peer, Message> listener;
    synchronized (this) {
      listener = calls.get(sequence);
    }
    if (listener != null) {
      Message reply = decode(layout.response(), cdr);
      if (reply != null) {
        listener.accept(server.peer(), reply);
      }
    }
  }

  @Override
  Set<Peer> matchesChanged() {
    // A request reaches every reader, also one whose server is only half matched.
    Set<Integer> vendors = new TreeSet<>();
    for (Guid reader : readers) {
      vendors.add(reader.vendor());
    }
    refusal = refusalFor(name, vendors);
    Set<Peer> servers = completePeers();
    servers.retainAll(peersOf(readyWriters));
    convention =
        refusal.isEmpty() && !servers.isEmpty()
            ? Convention.ofVendor(vendors.iterator().next())
            : null;
    return servers;
  }

  private static Optional<String> refusalFor(String service, Set<Integer> vendors) {
    if (vendors.size() > 1) {
      return Optional.of(
          service
              + " has servers on "
              + vendors.stream().map(Convention::describe).collect(Collectors.joining(" and on "))
              + ", and one would misread a request meant for the other: stop one of them");
    }
    for (int vendor : vendors) {
      if (Convention.ofVendor(vendor) == null) {
        return Optional.of(
            "the server of "
                + service
                + " runs on "
                + Convention.describe(vendor)
                + ", whose request format is unknown: use the rcl transport");
      }
    }
    return Optional.empty();
  }

  @Override
  public Optional<String> refusal() {
    return refusal;
  }

  @Override
  void release() {
    requests.close();
    replies.close();
    synchronized (this) {
      fastCalls.clear();
      cycloneCalls.clear();
    }
  }

  @Override
  public synchronized boolean hasTwinServers() {
    return readers.size() > peersOf(readers).size();
  }
}
