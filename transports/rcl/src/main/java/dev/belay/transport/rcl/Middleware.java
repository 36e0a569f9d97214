package dev.belay.transport.rcl;

import dev.belay.ros2.transport.TransportException;
import java.util.List;

/**
 * The RMW of this process.
 *
 * @param hasRanges whether rcl knows discovery ranges and static peers, as it does from Iron on
 */
record Middleware(String name, boolean hasRanges) {
  /** Reads the row of {@link Bridge#middleware}, and refuses an RMW that Belay cannot speak to. */
  static Middleware of(List<String> row) {
    if (!row.get(1).equals("cdr")) {
      throw new TransportException(
          "%s serializes messages as \"%s\", and Belay speaks only CDR"
              .formatted(row.get(0), row.get(1)));
    }
    return new Middleware(row.get(0), row.get(2).equals("1"));
  }

  boolean isFastDds() {
    return name.startsWith("rmw_fastrtps");
  }

  /** Whether it is known to obey a discovery range, and to make a service of two DDS topics. */
  boolean isKnownDds() {
    return isFastDds() || name.equals("rmw_cyclonedds_cpp");
  }

  /** The variables by which its own configuration can name other hosts. */
  List<String> configuration() {
    if (isFastDds()) {
      return List.of(
          "ROS_DISCOVERY_SERVER",
          "ROS2_EASY_MODE",
          "FASTDDS_DEFAULT_PROFILES_FILE",
          "FASTRTPS_DEFAULT_PROFILES_FILE");
    }
    return isKnownDds() ? List.of("CYCLONEDDS_URI") : List.of();
  }
}
