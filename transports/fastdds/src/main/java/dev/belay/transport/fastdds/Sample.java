package dev.belay.transport.fastdds;

/**
 * A received payload.
 *
 * @param related with {@code relatedSequence}, the sample identity that the writer attached
 * @param superseded whether a latched writer had kept it, and has a later one to follow
 */
@SuppressWarnings("ArrayRecordComponent") // Handed on once, and never compared.
record Sample(
    Guid writer,
    long sequence,
    Guid related,
    long relatedSequence,
    boolean superseded,
    byte[] payload) {}
