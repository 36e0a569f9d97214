#pragma once

#include <map>
#include <mutex>
#include <set>

#include "inbox.hpp"
#include "vendors.hpp"

namespace belay {

// Tells an endpoint when another vendor's endpoint knows of it, which DDS has no status for. The
// proof is a reader's first ACKNACK, or a writer's first HEARTBEAT, so arriving
// packets are searched for them. Fast DDS handles them as ever.
class Handshakes {
 public:
  explicit Handshakes(Inbox& inbox) : inbox_(inbox) {}

  void Inspect(const uint8_t* packet, size_t size) {
    if (size < kHeaderSize || packet[kPrefixAt] * 256 + packet[kPrefixAt + 1] == Vendors::kOwn)
      return;
    // A submessage is an id, flags whose first says little-endian, a length, and that many bytes.
    for (size_t at = kHeaderSize; at + 12 <= size;) {
      const uint8_t* part = packet + at;
      // Both name the reader and then the writer.
      bool from_reader = part[0] == kAckNack && part[11] == kUserWriterWithoutKey;
      bool from_writer = part[0] == kHeartbeat && part[11] == kUserWriterWithoutKey;
      if (from_reader || from_writer) {
        Pair pair;
        std::memcpy(pair.theirs.guidPrefix.value, packet + kPrefixAt, 12);
        std::memcpy(pair.theirs.entityId.value, part + (from_reader ? 4 : 8), 4);
        std::memcpy(pair.ours.value, part + (from_reader ? 8 : 4), 4);
        Saw(pair);
      }
      at += 4 + (part[1] & 1 ? part[3] * 256 + part[2] : part[2] * 256 + part[3]);
    }
  }

  // Queues a kConfirmed event for `endpoint`, now or when the proof comes.
  void Matched(int64_t endpoint, const rtps::GUID_t& ours, const rtps::GUID_t& theirs, int vendor) {
    if (vendor == Vendors::kOwn) return;
    std::lock_guard lock(mutex_);
    Pair pair{ours.entityId, theirs};
    awaited_[pair] = {endpoint, vendor};
    if (seen_.count(pair) > 0) Confirm(pair);
  }

  void Unmatched(const rtps::GUID_t& ours, const rtps::GUID_t& theirs) {
    std::lock_guard lock(mutex_);
    awaited_.erase({ours.entityId, theirs});
    seen_.erase({ours.entityId, theirs});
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
  static constexpr uint8_t kHeartbeat = 0x07;
  static constexpr uint8_t kUserWriterWithoutKey = 0x03;

  // A proof is needed only for the moment by which it can precede the match.
  static constexpr size_t kMostSeen = 4096;

  struct Pair {
    rtps::EntityId_t ours;
    rtps::GUID_t theirs;

    bool operator<(const Pair& other) const {
      int order = std::memcmp(ours.value, other.ours.value, sizeof ours.value);
      return order != 0 ? order < 0 : theirs < other.theirs;
    }
  };

  struct Waiter {
    int64_t endpoint;
    int vendor;
  };

  void Saw(const Pair& pair) {
    std::lock_guard lock(mutex_);
    if (pair.ours == rtps::EntityId_t::unknown()) {
      // It is for all that writer's readers here, which says nothing of one that is made later.
      std::vector<Pair> readers;
      for (const auto& [awaited, waiter] : awaited_) {
        if (awaited.theirs == pair.theirs) readers.push_back(awaited);
      }
      for (const Pair& reader : readers) Confirm(reader);
      return;
    }
    if (seen_.size() >= kMostSeen) seen_.clear();
    seen_.insert(pair);
    Confirm(pair);
  }

  void Confirm(const Pair& pair) {
    if (auto waiter = awaited_.extract(pair)) {
      inbox_.PutNews(Event::kConfirmed, waiter.mapped().endpoint, pair.theirs,
                     waiter.mapped().vendor);
    }
  }

  Inbox& inbox_;
  std::mutex mutex_;
  std::set<Pair> seen_;
  std::map<Pair, Waiter> awaited_;
};

}  // namespace belay
