package dev.belay.transport.fastdds;

import dev.belay.ros2.transport.Origin;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import dev.belay.ros2.transport.TypeCheck;
import java.util.Optional;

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
    Participant participant =
        Participant.open(ParticipantSettings.of(options), new TypeCheck(options.interfaces()));
    try {
      DdsTopic announcements = DdsTopic.announcements(options.interfaces());
      GraphAnnouncer.start(participant, options.node(), announcements);
      return new FastDdsTransport(
          options.node(),
          Optional.of(new Origin(name(), options)),
          participant,
          new DdsGraph(participant, announcements));
    } catch (RuntimeException e) {
      participant.close();
      throw new TransportException("cannot join the ROS graph: " + e.getMessage(), e);
    }
  }
}
