package dev.belay.msg;

/** A generated record. */
public interface TypedMessage {
  /** The record's {@code TYPE}. */
  MessageType<?> type();
}
