package dev.belay.transport.fastdds;

/**
 * A received payload.
 *
 * @param related with {@code relatedSequence}, the sample identity that the writer attached
 */
@SuppressWarnings("ArrayRecordComponent") // Handed on once, and never compared.
record Sample(Guid writer, long sequence, Guid related, long relatedSequence, byte[] payload) {}
