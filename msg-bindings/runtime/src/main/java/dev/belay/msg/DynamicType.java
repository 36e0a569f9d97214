package dev.belay.msg;

/** The message type that has no record. */
record DynamicType(String name) implements MessageType<Message> {
  @Override
  public Class<Message> javaType() {
    return Message.class;
  }

  @Override
  public Message fromMessage(Message message) {
    return message;
  }

  @Override
  public Message toMessage(Message value, MessageLayout layout) {
    return layout.convert(value);
  }

  @Override
  public String toString() {
    return name;
  }
}
