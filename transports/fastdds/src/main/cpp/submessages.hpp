#pragma once

#include <endian.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

#include "compat.hpp"

namespace belay {

// One part of an RTPS packet: an id, flags, a length, and that many bytes. The numbers here and in
// its users are from the RTPS specification.
struct Submessage {
  enum Id : uint8_t {
    kPad = 0x01,
    kAckNack = 0x06,
    kHeartbeat = 0x07,
    kInfoTimestamp = 0x09,
    kInfoSource = 0x0c,
    kInfoDestination = 0x0e,
    kData = 0x15,
    kDataFragment = 0x16,
    kFirstOfSecurity = 0x30
  };
  // The last byte of the id of a ROS 2 writer.
  static constexpr uint8_t kUserWriterWithoutKey = 0x03;

  const uint8_t* packet;
  uint8_t* bytes;
  // With its header. All of it is within the packet.
  size_t length;
  // False if the part may be signed, or may come from another participant.
  bool may_change;

  uint8_t id() const { return bytes[0]; }
  bool is_little_endian() const { return bytes[1] & 1; }

  // The reader's id, followed by the writer's; null in a part that has none.
  uint8_t* endpoints() const {
    size_t at = id() == kData || id() == kDataFragment   ? 8
                : id() == kHeartbeat || id() == kAckNack ? 4
                                                         : length;
    return at + 8 <= length ? bytes + at : nullptr;
  }

  // The sequence number of the part's sample, or the last one that a heartbeat offers.
  std::optional<int64_t> NewestSequence() const {
    size_t at = id() == kData || id() == kDataFragment ? 16 : id() == kHeartbeat ? 20 : length;
    // It is two words, the high one first.
    uint32_t words[2];
    if (at + sizeof words > length) return std::nullopt;
    std::memcpy(words, bytes + at, sizeof words);
    for (uint32_t& word : words) word = is_little_endian() ? le32toh(word) : be32toh(word);
    return static_cast<int64_t>(uint64_t{words[0]} << 32 | words[1]);
  }

  int vendor() const { return packet[6] << 8 | packet[7]; }

  // An endpoint of the participant that sent the packet.
  rtps::GUID_t Sender(const uint8_t* entity) const {
    rtps::GUID_t guid;
    std::memcpy(guid.guidPrefix.value, packet + 8, 12);
    std::memcpy(guid.entityId.value, entity, 4);
    return guid;
  }
};

// Stops at a part that is cut short.
template <typename Visit>
void ForEachSubmessage(uint8_t* packet, size_t size, Visit visit) {
  Submessage part{packet, nullptr, 0, true};
  for (size_t at = 20; at + 4 <= size; at += part.length) {
    uint8_t* bytes = part.bytes = packet + at;
    size_t body = part.is_little_endian() ? bytes[3] * 256 + bytes[2] : bytes[2] * 256 + bytes[3];
    bool is_rest =
        body == 0 && part.id() != Submessage::kPad && part.id() != Submessage::kInfoTimestamp;
    part.length = is_rest ? size - at : 4 + body;
    if (at + part.length > size) return;
    part.may_change &=
        part.id() != Submessage::kInfoSource && part.id() < Submessage::kFirstOfSecurity;
    visit(part);
  }
}

}  // namespace belay
