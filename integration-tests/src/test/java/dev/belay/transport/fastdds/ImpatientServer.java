package dev.belay.transport.fastdds;

import dev.belay.msg.Cdr;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TypeCheck;
import java.util.Map;

/**
 * A process that serves /drive's cancel service on Fast DDS. Like ROS 2's servers, and unlike
 * Belay's, it does not hold a reply for a client whose reader it has not matched.
 */
public final class ImpatientServer {
  private ImpatientServer() {}

  public static void main(String[] arguments) throws InterruptedException {
    Interfaces interfaces = Interfaces.bundled(Distro.JAZZY);
    ServiceLayout layout = interfaces.service("action_msgs/srv/CancelGoal");
    String service = "/drive/_action/cancel_goal";
    var options =
        new TransportOptions(NodeName.of("server"), new Reach.Graph(), interfaces, Map.of());
    Participant participant =
        Participant.open(ParticipantSettings.of(options), new TypeCheck(interfaces));
    Entity replies =
        participant.writer(
            DdsTopic.replies(service, layout), DdsEndpoint.SERVICE_QOS, (reader, match) -> {});
    replies.open("");
    byte[] reply = Cdr.encode(layout.response().defaults());
    participant
        .reader(
            DdsTopic.requests(service, layout),
            DdsEndpoint.SERVICE_QOS,
            (writer, match) -> {},
            request ->
                replies.write(reply, Bridge.ANY_VENDOR, request.related(), request.sequence()))
        .open("");
    System.out.println("ready");
    Thread.currentThread().join();
  }
}
