package dev.belay.transport.fastdds;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The native methods. They move bytes, identities and matches, and know nothing of ROS. */
final class Bridge {
  // The kinds of event that take() gives.
  static final int SAMPLE = 0;
  static final int MATCHED = 1;
  static final int MATCHED_BLINDLY = 2;
  static final int CONFIRMED = 3;
  static final int UNMATCHED = 4;
  static final int ANNOUNCED = 5;
  static final int WITHDRAWN = 6;

  // What write() returns when it sent nothing. Any other negative number is a failure of Fast DDS.
  static final int CLOSED = -1;
  static final int NO_READER = -2;
  static final int OTHER_VENDOR = -3;
  static final int UNLABELLED = -4;

  static final int ANY_VENDOR = -1;

  /** DDS's sequence number for "unknown". */
  static final long NO_SEQUENCE = -1L << 32;

  private Bridge() {}

  /** Joins a domain. Returns the participant's handle, and leaves its GUID in {@code guid}. */
  static native long open(byte[] settings, long[] guid) throws IOException;

  /**
   * Makes a reader or a writer with the given number, and leaves its GUID in {@code guid}.
   *
   * @param mostBytes a reader takes no memory for a longer sample; the largest int is no limit
   * @param label a {@code key=value;} that a peer's user data must hold, or nothing. A reader drops
   *     the samples of a peer that lacks it, and a writer sends nothing while there is such a peer.
   * @param labelOptional whether a peer without that key will do
   */
  static native void add(
      long participant,
      long id,
      boolean writer,
      byte[] topic,
      byte[] type,
      byte[] userData,
      boolean reliable,
      boolean transientLocal,
      int depth,
      int mostBytes,
      boolean readsReplies,
      byte[] label,
      boolean labelOptional,
      long[] guid)
      throws IOException;

  /** Deletes a reader or a writer, with its waiting events. */
  static native void remove(long participant, long id) throws IOException;

  /**
   * Sends on this thread, and returns the sample's sequence number. Unless {@code vendor} is {@link
   * #ANY_VENDOR}, there must be readers, all of that vendor.
   */
  static native long write(
      long participant,
      long id,
      byte[] payload,
      int vendor,
      long relatedHigh,
      long relatedLow,
      long relatedSequence)
      throws IOException;

  /** Asks a remote endpoint to confirm its match. Returns false if that is not awaited. */
  static native boolean askToConfirm(long participant, long id, long remoteHigh, long remoteLow)
      throws IOException;

  /** Whether every reader has acknowledged all that the writer sent. */
  static native boolean acknowledged(long participant, long id) throws IOException;

  /**
   * Waits for an event and returns its payload, or null once the participant is closed. An
   * announcement's payload is the topic, the type, the word "reliable" or nothing, the addresses as
   * {@code IP:PORT} with a space after each, and the user data, with zero bytes between them.
   *
   * @param header receives the kind, the reader's or writer's number, the remote GUID and sequence
   *     number, the related GUID and sequence number, the remote vendor, and 1 if the sample is
   *     {@linkplain Sample#superseded superseded}
   */
  static native byte @Nullable [] take(long participant, long[] header) throws IOException;

  /** Waits a bounded time for acknowledgements, then leaves the domain. */
  static native void close(long participant, long lingerMillis) throws IOException;
}
