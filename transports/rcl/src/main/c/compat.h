// All that differs between ROS 2 distributions.
#pragma once

#include <rcl/rcl.h>
#include <stdio.h>

// In the order of ContextSettings.Range.
enum range { RANGE_OF_PROCESS, RANGE_OFF, RANGE_LOCALHOST, RANGE_SUBNET, RANGE_SYSTEM_DEFAULT };

#if __has_include(<rmw/discovery_options.h>)  // Iron and later

#define HAS_RANGES true

static inline void set_range(rmw_init_options_t* options, enum range range) {
  static const rmw_automatic_discovery_range_t ranges[] = {
      RMW_AUTOMATIC_DISCOVERY_RANGE_NOT_SET, RMW_AUTOMATIC_DISCOVERY_RANGE_OFF,
      RMW_AUTOMATIC_DISCOVERY_RANGE_LOCALHOST, RMW_AUTOMATIC_DISCOVERY_RANGE_SUBNET,
      RMW_AUTOMATIC_DISCOVERY_RANGE_SYSTEM_DEFAULT};
  options->discovery_options.automatic_discovery_range = ranges[range];
}

// Prints nothing for a peer that announced no hash.
static inline void print_type_hash(FILE* out, const rmw_topic_endpoint_info_t* end) {
  if (end->topic_type_hash.version == ROSIDL_TYPE_HASH_VERSION_UNSET) return;
  fprintf(out, "RIHS%02d_", end->topic_type_hash.version);
  for (size_t i = 0; i < ROSIDL_TYPE_HASH_SIZE; i++) {
    fprintf(out, "%02x", end->topic_type_hash.value[i]);
  }
}

#else  // Humble

#define HAS_RANGES false

static inline void set_range(rmw_init_options_t* options, enum range range) {
  if (range == RANGE_LOCALHOST) options->localhost_only = RMW_LOCALHOST_ONLY_ENABLED;
}

static inline void print_type_hash(FILE* out, const rmw_topic_endpoint_info_t* end) {
  (void)out;
  (void)end;
}

#endif
