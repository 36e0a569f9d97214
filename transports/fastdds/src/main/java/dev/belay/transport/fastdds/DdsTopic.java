package dev.belay.transport.fastdds;

import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.transport.TransportException;

/** A topic and its type as DDS names them. */
record DdsTopic(String name, String type) {
  /** Discovery carries names in strings of this length. */
  private static final int MAX_LENGTH = 255;

  DdsTopic {
    if (name.length() > MAX_LENGTH || type.length() > MAX_LENGTH) {
      throw new TransportException(
          "the DDS topic " + name + " or its type is longer than " + MAX_LENGTH + " characters");
    }
  }

  static DdsTopic messages(String topic, MessageLayout layout) {
    return new DdsTopic("rt" + qualified(topic), typeOf(layout));
  }

  static DdsTopic requests(String service, ServiceLayout layout) {
    return new DdsTopic("rq" + qualified(service) + "Request", typeOf(layout.request()));
  }

  static DdsTopic replies(String service, ServiceLayout layout) {
    return new DdsTopic("rr" + qualified(service) + "Reply", typeOf(layout.response()));
  }

  boolean carriesReplies() {
    return name.startsWith("rr/");
  }

  /** {@code p/msg/T} is {@code p::msg::dds_::T_}. */
  static String typeOf(MessageLayout layout) {
    String name = layout.name();
    int last = name.lastIndexOf('/');
    return name.substring(0, last).replace("/", "::") + "::dds_::" + name.substring(last + 1) + "_";
  }

  private static String qualified(String name) {
    if (!name.startsWith("/")) {
      throw new TransportException("\"" + name + "\" is not a fully qualified name");
    }
    return name;
  }
}
