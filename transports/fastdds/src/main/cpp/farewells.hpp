#pragma once

#include <cstring>

#include "submessages.hpp"

namespace belay {

// Cyclone DDS names an endpoint that it has deleted by a serialized key, and Fast DDS reads only a
// key hash. Fast DDS would keep the endpoint for as long as the peer's process lives: a Nav2 server
// that was configured again would seem to be there twice. So the key is made into a hash, in place.
inline void SpellOutFarewell(const Submessage& part) {
  // In little-endian order.
  constexpr uint8_t kWithQosAndKey = 0x0b, kWithQos = 0x03;
  constexpr uint8_t kPublications[] = {0, 0, 3, 0xc2}, kSubscriptions[] = {0, 0, 4, 0xc2};
  // The end of the QoS, the payload's header, and that of an endpoint's GUID.
  constexpr uint8_t kBeforeKey[] = {1, 0, 0, 0, 0, 3, 0, 0, 0x5a, 0, 16, 0};
  // Padding, and the header of a key hash. The payload's end then ends the QoS.
  constexpr uint8_t kBeforeHash[] = {0, 0, 4, 0, 0, 0, 0, 0, 0x70, 0, 16, 0};
  constexpr size_t kFixedPart = 24, kTail = sizeof kBeforeKey + 16 + 4;

  if (part.id() != Submessage::kData || !part.may_change || part.bytes[1] != kWithQosAndKey ||
      part.length < kFixedPart + kTail) {
    return;
  }
  const uint8_t* writer = part.endpoints() + 4;
  uint8_t* tail = part.bytes + part.length - kTail;
  bool of_discovery =
      std::memcmp(writer, kPublications, 4) == 0 || std::memcmp(writer, kSubscriptions, 4) == 0;
  if (of_discovery && std::memcmp(tail, kBeforeKey, sizeof kBeforeKey) == 0) {
    std::memcpy(tail, kBeforeHash, sizeof kBeforeHash);
    part.bytes[1] = kWithQos;
  }
}

}  // namespace belay
