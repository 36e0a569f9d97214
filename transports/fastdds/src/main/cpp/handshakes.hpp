#pragma once

#include <map>
#include <mutex>
#include <set>

#include "inbox.hpp"
#include "vendors.hpp"

namespace belay {

// Tells a writer when another vendor's reader knows of it, which DDS has no status for. The proof
// is that reader's first ACKNACK, so arriving packets are searched for one. Fast DDS handles them
// as ever.
class Handshakes {
 public:
  explicit Handshakes(Inbox& inbox) : inbox_(inbox) {}

  void Inspect(const uint8_t* packet, size_t size) {
    if (size < kHeaderSize || packet[kPrefixAt] * 256 + packet[kPrefixAt + 1] == Vendors::kOwn)
      return;
    // A submessage is an id, flags whose first says little-endian, a length, and that many bytes.
    for (size_t at = kHeaderSize; at + 12 <= size;) {
      const uint8_t* part = packet + at;
      if (part[0] == kAckNack && part[11] == kUserWriterWithoutKey) {
        Pair pair;
        std::memcpy(pair.reader.guidPrefix.value, packet + kPrefixAt, 12);
        std::memcpy(pair.reader.entityId.value, part + 4, 4);
        std::memcpy(pair.writer.value, part + 8, 4);
        Saw(pair);
      }
      at += 4 + (part[1] & 1 ? part[3] * 256 + part[2] : part[2] * 256 + part[3]);
    }
  }

  // Queues a kConfirmed event for `endpoint`, now or when the proof comes.
  void Matched(int64_t endpoint, const rtps::GUID_t& writer, const rtps::GUID_t& reader,
               int vendor) {
    if (vendor == Vendors::kOwn) return;
    std::lock_guard lock(mutex_);
    Pair pair{writer.entityId, reader};
    awaited_[pair] = {endpoint, vendor};
    if (seen_.count(pair) > 0) Confirm(pair);
  }

  void Unmatched(const rtps::GUID_t& writer, const rtps::GUID_t& reader) {
    std::lock_guard lock(mutex_);
    awaited_.erase({writer.entityId, reader});
    seen_.erase({writer.entityId, reader});
  }

  void Forget(int64_t endpoint) {
    std::lock_guard lock(mutex_);
    for (auto it = awaited_.begin(); it != awaited_.end();) {
      it = it->second.endpoint == endpoint ? awaited_.erase(it) : std::next(it);
    }
  }

 private:
  // From the RTPS specification.
  static constexpr size_t kPrefixAt = 8;
  static constexpr size_t kHeaderSize = 20;
  static constexpr uint8_t kAckNack = 0x06;
  static constexpr uint8_t kUserWriterWithoutKey = 0x03;

  // A proof is needed only for the moment by which it can precede the match.
  static constexpr size_t kMostSeen = 4096;

  // Our writer and their reader.
  struct Pair {
    rtps::EntityId_t writer;
    rtps::GUID_t reader;

    bool operator<(const Pair& other) const {
      int order = std::memcmp(writer.value, other.writer.value, sizeof writer.value);
      return order != 0 ? order < 0 : reader < other.reader;
    }
  };

  struct Waiter {
    int64_t endpoint;
    int vendor;
  };

  void Saw(const Pair& pair) {
    std::lock_guard lock(mutex_);
    if (seen_.size() >= kMostSeen) seen_.clear();
    seen_.insert(pair);
    Confirm(pair);
  }

  void Confirm(const Pair& pair) {
    if (auto waiter = awaited_.extract(pair)) {
      inbox_.PutNews(Event::kConfirmed, waiter.mapped().endpoint, pair.reader,
                     waiter.mapped().vendor);
    }
  }

  Inbox& inbox_;
  std::mutex mutex_;
  std::set<Pair> seen_;
  std::map<Pair, Waiter> awaited_;
};

}  // namespace belay
