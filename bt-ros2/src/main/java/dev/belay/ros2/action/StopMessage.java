package dev.belay.ros2.action;

import dev.belay.msg.Cdr;
import dev.belay.msg.Message;
import dev.belay.msg.MessageSchema;

/**
 * A message that is published when a goal is cancelled, such as a zero velocity. Whoever cancels
 * the goal publishes it, so it carries its own layout. Immutable.
 */
public final class StopMessage {
  private static final int MOST_BYTES = 4_096;

  private final String topic;
  private final MessageSchema schema;
  private final byte[] cdr;
  private final boolean essential;

  /**
   * Takes a message as it is on the wire.
   *
   * @param topic fully qualified and remapped
   * @throws IllegalArgumentException if it is longer than 4,096 bytes
   */
  public StopMessage(String topic, MessageSchema schema, byte[] cdr) {
    this(topic, schema, cdr, false);
  }

  private StopMessage(String topic, MessageSchema schema, byte[] cdr, boolean essential) {
    if (cdr.length > MOST_BYTES) {
      throw new IllegalArgumentException(
          "a stop message has at most " + MOST_BYTES + " bytes, not " + cdr.length);
    }
    this.topic = topic;
    this.schema = schema;
    this.cdr = cdr.clone();
    this.essential = essential;
  }

  /** Takes a message that is not encoded yet. */
  public StopMessage(String topic, Message message) {
    this(topic, MessageSchema.of(message.layout()), Cdr.encode(message));
  }

  /**
   * A copy of this message, for a goal that a cancel alone does not stop. The goal is not sent
   * while nothing subscribes to the topic, and the message is repeated every 50 ms until the goal
   * has ended.
   */
  public StopMessage asEssential() {
    return new StopMessage(topic, schema, cdr, true);
  }

  /** See {@link #asEssential}. */
  public boolean isEssential() {
    return essential;
  }

  public String topic() {
    return topic;
  }

  public MessageSchema schema() {
    return schema;
  }

  /** The message, encoded. */
  public byte[] cdr() {
    return cdr.clone();
  }
}
