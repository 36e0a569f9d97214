package dev.belay.transport.fastdds;

import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;

/** The transport named {@code fastdds}. */
public final class FastDdsProvider implements TransportProvider {
  /** For {@link java.util.ServiceLoader}. */
  public FastDdsProvider() {}

  @Override
  public String name() {
    return "fastdds";
  }

  @Override
  public Transport open(TransportOptions options) {
    Participant participant = Participant.open(ParticipantSettings.of(options));
    try {
      GraphAnnouncer.start(participant, options.node(), options.interfaces());
    } catch (RuntimeException e) {
      participant.close();
      throw new TransportException("cannot join the ROS graph: " + e.getMessage(), e);
    }
    return new FastDdsTransport(options.node(), participant);
  }
}
