package dev.belay.ros2.transport;

/**
 * The process, or DDS participant, at the other end. All its endpoints share one peer, and a
 * restarted process is a new one.
 */
public record Peer(String id) {
  /** Stands for every peer, on a transport that cannot tell them apart. */
  public static final Peer ANONYMOUS = new Peer("anonymous");
}
