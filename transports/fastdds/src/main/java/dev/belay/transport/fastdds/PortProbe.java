package dev.belay.transport.fastdds;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notices that a peer's process has died, long before its DDS lease expires: its host then refuses
 * packets at every address that it announced. Silence proves nothing.
 */
final class PortProbe {
  private static final Logger LOG = LoggerFactory.getLogger(PortProbe.class);

  private static final Duration PERIOD = Duration.ofMillis(200);

  /** RTPS 2.2 from eProsima. With a GUID's prefix it is a packet that says nothing. */
  private static final byte[] HEADER = {'R', 'T', 'P', 'S', 2, 2, 0x01, 0x0f};

  private final Participant participant;
  private final Runnable onDeath;
  private final ByteBuffer packet = ByteBuffer.allocate(20);

  /** One for each address that has not refused yet. */
  private final List<DatagramChannel> channels = new ArrayList<>();

  /** Starts probing. */
  PortProbe(Participant participant, List<InetSocketAddress> addresses, Runnable onDeath) {
    this.participant = participant;
    this.onDeath = onDeath;
    packet.put(HEADER).put(participant.guid().bytes(16), 0, 12);
    try {
      for (InetSocketAddress address : addresses) {
        connect(address);
      }
    } catch (IOException e) {
      LOG.debug("Cannot probe {}, so only its lease will tell of its death", addresses, e);
      close();
    }
    participant.schedule(PERIOD, this::probe);
  }

  private void connect(InetSocketAddress address) throws IOException {
    DatagramChannel channel = DatagramChannel.open(StandardProtocolFamily.INET);
    channels.add(channel);
    channel.configureBlocking(false);
    channel.connect(address);
  }

  private void probe() {
    synchronized (this) {
      if (channels.isEmpty()) {
        return;
      }
      channels.removeIf(this::closeIfRefused);
      if (!channels.isEmpty()) {
        participant.schedule(PERIOD, this::probe);
        return;
      }
    }
    onDeath.run();
  }

  /**
   * A refusal makes the next call fail: at once for a peer on this host, and otherwise at the next
   * probe.
   */
  private boolean closeIfRefused(DatagramChannel channel) {
    try {
      channel.write(packet.rewind());
      channel.read(ByteBuffer.allocate(1));
    } catch (PortUnreachableException e) {
      close(channel);
      return true;
    } catch (IOException e) {
      LOG.trace("A probe was not sent", e);
    }
    return false;
  }

  synchronized void close() {
    channels.forEach(PortProbe::close);
    channels.clear();
  }

  private static void close(DatagramChannel channel) {
    try {
      channel.close();
    } catch (IOException e) {
      LOG.trace("A probe's socket did not close", e);
    }
  }
}
