package dev.belay.transport.fastdds;

import org.jspecify.annotations.Nullable;

/**
 * How a middleware's ROS 2 nodes tie a reply to its request. A peer's vendor tells which applies.
 */
enum Convention {
  /** The related sample identity holds the client's reader and the request's sequence number. */
  FAST_DDS(0x010f, "Fast DDS"),

  /** A {@link CycloneHeader} stands before the body. */
  CYCLONE_DDS(0x0110, "Cyclone DDS");

  final int vendor;
  private final String title;

  Convention(int vendor, String title) {
    this.vendor = vendor;
    this.title = title;
  }

  static @Nullable Convention ofVendor(int vendor) {
    if (vendor == FAST_DDS.vendor) {
      return FAST_DDS;
    }
    return vendor == CYCLONE_DDS.vendor ? CYCLONE_DDS : null;
  }

  static String describe(int vendor) {
    Convention known = ofVendor(vendor);
    return known != null
        ? known.title
        : "the DDS vendor %02x.%02x".formatted(vendor >> 8, vendor & 0xff);
  }
}
