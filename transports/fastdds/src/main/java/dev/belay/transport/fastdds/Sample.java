package dev.belay.transport.fastdds;

/**
 * A received payload.
 *
 * @param related with {@code relatedSequence}, the sample identity that the writer attached
 * @param superseded whether it is from a latched writer's history, and a newer sample follows
 */
@SuppressWarnings("ArrayRecordComponent") // Handed on once, and never compared.
record Sample(
    Guid writer,
    long sequence,
    Guid related,
    long relatedSequence,
    boolean superseded,
    byte[] payload) {}
