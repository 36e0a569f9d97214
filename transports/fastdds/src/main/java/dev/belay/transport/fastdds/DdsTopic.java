package dev.belay.transport.fastdds;

import dev.belay.msg.Interfaces;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.transport.Announcement;
import dev.belay.ros2.transport.TransportException;
import java.util.Optional;

/** A topic as DDS names it, with the layout of its samples. */
record DdsTopic(String name, MessageLayout layout) {
  /** Discovery carries names in strings of this length. */
  private static final int MAX_LENGTH = 255;

  DdsTopic {
    if (name.length() > MAX_LENGTH || typeOf(layout).length() > MAX_LENGTH) {
      throw new TransportException(
          "the DDS topic " + name + " or its type is longer than " + MAX_LENGTH + " characters");
    }
  }

  static DdsTopic messages(String topic, MessageLayout layout) {
    return new DdsTopic("rt" + qualified(topic), layout);
  }

  static DdsTopic requests(String service, ServiceLayout layout) {
    return new DdsTopic(ofRequests(service), layout.request());
  }

  static String ofRequests(String service) {
    return "rq" + qualified(service) + "Request";
  }

  /** Where nodes say which readers and writers are theirs. */
  static DdsTopic announcements(Interfaces interfaces) {
    return new DdsTopic(
        "ros_discovery_info", interfaces.message("rmw_dds_common/msg/ParticipantEntitiesInfo"));
  }

  static DdsTopic replies(String service, ServiceLayout layout) {
    return new DdsTopic("rr" + qualified(service) + "Reply", layout.response());
  }

  String type() {
    return typeOf(layout);
  }

  boolean carriesReplies() {
    return name.startsWith("rr/");
  }

  /** {@code p/msg/T} is {@code p::msg::dds_::T_}. */
  private static String typeOf(MessageLayout layout) {
    String name = layout.name();
    int last = name.lastIndexOf('/');
    return name.substring(0, last).replace("/", "::") + "::dds_::" + name.substring(last + 1) + "_";
  }

  /** What the announcement of a DDS reader or writer says in the terms of ROS. */
  static Announcement describe(Guid endpoint, String topic, String type, Optional<String> hash) {
    boolean reads = endpoint.isReader();
    Announcement.Role role = reads ? Announcement.Role.SUBSCRIPTION : Announcement.Role.PUBLISHER;
    String name = topic;
    if (topic.startsWith("rt/")) {
      name = topic.substring(2);
    } else if (topic.startsWith("rq/") && topic.endsWith("Request")) {
      role = reads ? Announcement.Role.SERVER : Announcement.Role.CLIENT;
      name = topic.substring(2, topic.lastIndexOf("Request"));
    } else if (topic.startsWith("rr/") && topic.endsWith("Reply")) {
      role = reads ? Announcement.Role.CLIENT : Announcement.Role.SERVER;
      name = topic.substring(2, topic.lastIndexOf("Reply"));
    }
    String rosType =
        type.contains("::dds_::") && type.endsWith("_")
            ? type.substring(0, type.length() - 1).replace("::dds_::", "/").replace("::", "/")
            : type;
    return new Announcement(endpoint.peer(), role, name, rosType, hash);
  }

  private static String qualified(String name) {
    if (!name.startsWith("/")) {
      throw new TransportException("\"" + name + "\" is not a fully qualified name");
    }
    return name;
  }
}
