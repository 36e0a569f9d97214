package dev.belay.ros2.nodes;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.msg.Field;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.Primitive;
import dev.belay.msg.ServiceLayout;
import dev.belay.msg.ServiceType;
import dev.belay.ros2.action.FailureReason;
import java.util.List;
import java.util.Optional;

/** {@code RosService} and {@code RosServiceCondition}. */
final class GenericServices {
  private static final String USUAL_FIELD = "success";
  private static final Input<String> SUCCESS_FIELD =
      Port.input(
          "success_field",
          String.class,
          "The bool field of the response that decides the result, or none. The default"
              + " is the field success, if it exists");

  static final List<NodeType> TYPES =
      List.of(
          withPorts(
                  NodeType.action("RosService", config -> new Call(config, new Ports(config))),
                  RosServiceNode.PORTS)
              .withDescription("Calls any ROS service once"),
          withPorts(
                  NodeType.condition(
                      "RosServiceCondition", config -> new Ask(config, new Ports(config))),
                  RosServiceCondition.PORTS)
              .withDescription(
                  "Calls any ROS service repeatedly, and returns the last answer. Fails if there"
                      + " is none"));

  private GenericServices() {}

  private static NodeType withPorts(NodeType type, List<Port<?>> own) {
    return MessagePorts.addTo(type, MessagePorts.input("request"), MessagePorts.output("response"))
        .withPorts(own)
        .withPorts(RosPorts.SERVICE_NAME.required(), SUCCESS_FIELD);
  }

  private static final class Ports {
    final ServiceType<Message, Message> type;
    final MessagePorts.In request;
    final MessagePorts.Out response;

    /** The response's bools. */
    final List<String> flags;

    /** Empty if every response is a success. */
    final String successField;

    Ports(NodeConfig config) {
      ServiceLayout layout = MessagePorts.layout(config, Interfaces::service);
      type = ServiceType.dynamic(layout.name());
      response = new MessagePorts.Out(config, "response", layout.response());
      request = new MessagePorts.In(config, "request", layout.request());
      flags =
          layout.response().fields().stream()
              .filter(f -> f.type() == Primitive.BOOL)
              .map(Field::name)
              .toList();
      successField = successField(config, layout.response(), flags);
    }

    private static String successField(
        NodeConfig config, MessageLayout response, List<String> flags) {
      String field = config.attribute(SUCCESS_FIELD.name()).orElse("").strip();
      if (field.isEmpty()) {
        return flags.contains(USUAL_FIELD) ? USUAL_FIELD : "";
      }
      if (field.equals("none")) {
        return "";
      }
      if (!response.has(field) || response.typeOf(field) != Primitive.BOOL) {
        throw NodeConfigException.unknown("bool field of " + response.name(), field, flags);
      }
      return field;
    }

    /** Writes the response to its ports, and returns the reason if it is not a success. */
    Optional<String> accept(Message message) {
      Optional<String> lack = response.write(message);
      if (successField.isEmpty() || message.getBoolean(successField)) {
        return lack;
      }
      return Optional.of(
          message.asMap().get("message") instanceof String text && !text.isBlank()
              ? text
              : successField + " is false");
    }
  }

  private static final class Call extends RosServiceNode<Message, Message> {
    private final Ports ports;

    Call(NodeConfig config, Ports ports) {
      super(config, ports.type, "");
      this.ports = ports;
    }

    @Override
    protected Message request() {
      return ports.request.read();
    }

    @Override
    protected Status onResponse(Message response) {
      return ports
          .accept(response)
          .map(why -> fail(FailureReason.UNSUCCESSFUL, why))
          .orElse(Status.SUCCESS);
    }
  }

  private static final class Ask extends RosServiceCondition<Message, Message> {
    private final Ports ports;

    Ask(NodeConfig config, Ports ports) {
      super(config, ports.type, "");
      this.ports = ports;
      InvertedGuards.refuse(config);
      boolean ignoresAnswer =
          ports.successField.isEmpty()
              && !ports.response.isUsed()
              && !config.isGiven(SUCCESS_FIELD);
      if (ignoresAnswer && !ports.flags.isEmpty()) {
        throw new NodeConfigException(
            "would succeed whatever the service answers",
            "give success_field=\"" + ports.flags.get(0) + "\", or \"none\" if any answer will do");
      }
    }

    @Override
    protected Message request() {
      return ports.request.read();
    }

    @Override
    protected boolean test(Message request, Message response) {
      return ports.accept(response).isEmpty();
    }
  }
}
