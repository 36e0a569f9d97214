package dev.belay.transport.fastdds;

import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.internal.FeedSource;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Origin;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.RosGraph;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.ServiceHandler;
import dev.belay.ros2.transport.Transport;
import java.util.Optional;
import java.util.function.BiConsumer;

/** One ROS node, as one DDS participant. */
record FastDdsTransport(
    NodeName node, Optional<Origin> origin, Participant participant, RosGraph graph)
    implements Transport, FeedSource {

  @Override
  public Publisher publisher(String topic, MessageLayout layout, Qos qos) {
    return new DdsPublisher(participant, topic, layout, qos);
  }

  @Override
  public Endpoint subscribe(
      String topic, MessageLayout layout, Qos qos, BiConsumer<Peer, Message> listener) {
    return DdsSubscription.decoding(participant, topic, layout, qos, listener);
  }

  @Override
  public Endpoint subscribeEncoded(
      String topic,
      MessageLayout layout,
      Qos qos,
      int mostBytes,
      BiConsumer<Peer, byte[]> listener) {
    return DdsSubscription.encoded(participant, topic, layout, qos, mostBytes, listener);
  }

  @Override
  public Endpoint feed(
      String topic, MessageLayout layout, Qos qos, boolean reliableIfOffered, Listener listener) {
    return new DdsFeed(participant, topic, layout, qos, reliableIfOffered, listener);
  }

  @Override
  public ServiceClient client(String service, ServiceLayout layout) {
    return new DdsClient(participant, service, layout);
  }

  @Override
  public Endpoint serve(String service, ServiceLayout layout, ServiceHandler handler) {
    return new DdsServer(participant, service, layout, handler);
  }

  @Override
  public void close() {
    participant.close();
  }
}
