#pragma once

#include <cstring>
#include <map>
#include <mutex>

#include "compat.hpp"

namespace belay {

// A writer with several readers on the graph names none in its packets, and Fast DDS then offers
// each packet to every reader of the participant. A fleet has thousands. So where only one of them
// is matched with that writer, its id is written into the packet first.
class Addressees {
 public:
  void Matched(const rtps::GUID_t& writer, const rtps::GUID_t& reader) {
    std::lock_guard lock(mutex_);
    readers_.emplace(writer, reader.entityId);
  }

  void Unmatched(const rtps::GUID_t& writer, const rtps::GUID_t& reader) {
    std::lock_guard lock(mutex_);
    for (auto [it, end] = readers_.equal_range(writer); it != end;) {
      it = it->second == reader.entityId ? readers_.erase(it) : std::next(it);
    }
  }

  // Fast DDS does not tell a reader that is deleted of its lost matches.
  void Forget(const rtps::GUID_t& reader) {
    std::lock_guard lock(mutex_);
    for (auto it = readers_.begin(); it != readers_.end();) {
      it = it->second == reader.entityId ? readers_.erase(it) : std::next(it);
    }
  }

  void FillIn(uint8_t* packet, size_t size) {
    for (size_t at = kHeaderSize; at + 16 <= size;) {
      uint8_t* part = packet + at;
      size_t length = 4 + (part[1] & 1 ? part[3] * 256 + part[2] : part[2] * 256 + part[3]);
      at += length;
      // What follows may be another participant's, or signed.
      if (part[0] == kInfoSource || part[0] >= kFirstOfSecurity) return;
      if (length < 16) {
        // A length of 0 can mean that it is the last.
        if (length == 4) return;
      } else if (part[0] == kData || part[0] == kDataFragment) {
        Name(packet, part + 8);
      } else if (part[0] == kHeartbeat) {
        Name(packet, part + 4);
      }
    }
  }

 private:
  // From the RTPS specification.
  static constexpr size_t kPrefixAt = 8;
  static constexpr size_t kHeaderSize = 20;
  static constexpr uint8_t kHeartbeat = 0x07;
  static constexpr uint8_t kInfoSource = 0x0c;
  static constexpr uint8_t kData = 0x15;
  static constexpr uint8_t kDataFragment = 0x16;
  static constexpr uint8_t kFirstOfSecurity = 0x30;

  // The reader's id is followed by the writer's.
  void Name(const uint8_t* packet, uint8_t* ids) {
    if (std::memcmp(ids, rtps::EntityId_t::unknown().value, 4) != 0) return;
    rtps::GUID_t writer;
    std::memcpy(writer.guidPrefix.value, packet + kPrefixAt, 12);
    std::memcpy(writer.entityId.value, ids + 4, 4);
    std::lock_guard lock(mutex_);
    auto [first, end] = readers_.equal_range(writer);
    if (first != end && std::next(first) == end) std::memcpy(ids, first->second.value, 4);
  }

  std::mutex mutex_;
  // By the writer that they are matched with.
  std::multimap<rtps::GUID_t, rtps::EntityId_t> readers_;
};

}  // namespace belay
