#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "inbox.hpp"
#include "submessages.hpp"

namespace belay {

// Tells an endpoint when a remote one knows of it, which DDS has no status for. The proof is a
// writer's HEARTBEAT that names the reader, or a reader's answer to one, so arriving packets are
// searched for them. Fast DDS still handles the packets as usual.
class Handshakes {
 public:
  // One of our readers or writers.
  struct Local {
    int64_t id;
    rtps::GUID_t guid;
    // The value of Now() from before the endpoint was made.
    uint64_t born;
  };

  explicit Handshakes(Inbox& inbox) : inbox_(inbox) {}

  // Orders proofs and the creation of endpoints.
  uint64_t Now() { return ++clock_; }

  void SetParticipant(const rtps::GuidPrefix_t& prefix) {
    std::lock_guard lock(mutex_);
    prefix_ = prefix;
  }

  void Inspect(uint8_t* packet, size_t size) {
    // One packet can speak to several participants, whose endpoints have the same ids.
    rtps::GuidPrefix_t addressee;
    ForEachSubmessage(packet, size, [&](const Submessage& part) {
      if (part.id() == Submessage::kInfoDestination && part.length >= 16) {
        std::memcpy(addressee.value, part.bytes + 4, 12);
      }
      const uint8_t* ids = part.endpoints();
      if (ids == nullptr || ids[7] != Submessage::kUserWriterWithoutKey) return;
      bool from_reader = part.id() == Submessage::kAckNack && IsAnswer(part);
      bool from_writer = part.id() == Submessage::kHeartbeat && part.length >= kHeartbeatSize;
      if (!from_reader && !from_writer) return;
      Pair pair{part.Sender(from_reader ? ids : ids + 4), {}};
      std::memcpy(pair.ours.value, from_reader ? ids + 4 : ids, 4);
      Saw(pair, addressee, part.NewestSequence().value_or(0));
    });
  }

  // Queues the match event, and a kConfirmed event now or when the proof comes. The thread that
  // takes the match event finds the endpoint in Awaiting().
  void Await(Event::Kind match, const Local& ours, const rtps::GUID_t& theirs, int vendor) {
    std::lock_guard lock(mutex_);
    inbox_.PutNews(match, ours.id, theirs, vendor);
    Pair pair{theirs, ours.guid.entityId};
    awaited_[pair] = {ours.id, vendor};
    for (const Pair& proof : {pair, Pair{theirs, rtps::EntityId_t::unknown()}}) {
      auto seen = seen_.find(proof);
      if (seen != seen_.end() && seen->second.when > ours.born) Weigh(proof, pair);
    }
  }

  // The endpoint's GUID, if it awaits a proof. That can be before Fast DDS has finished making it.
  std::optional<rtps::GUID_t> Awaiting(int64_t endpoint, const rtps::GUID_t& theirs) {
    std::lock_guard lock(mutex_);
    for (auto it = awaited_.lower_bound({theirs, rtps::EntityId_t::unknown()});
         it != awaited_.end() && it->first.theirs == theirs; ++it) {
      if (it->second.endpoint == endpoint) return rtps::GUID_t(prefix_, it->first.ours);
    }
    return std::nullopt;
  }

  // The number of a writer's newest sample, by its last heartbeat to a reader; 0 if none was seen.
  int64_t LastOffered(const rtps::GUID_t& ours, const rtps::GUID_t& theirs) {
    std::lock_guard lock(mutex_);
    int64_t last = 0;
    for (const rtps::EntityId_t& reader : {ours.entityId, rtps::EntityId_t::unknown()}) {
      auto seen = seen_.find({theirs, reader});
      if (seen != seen_.end()) last = std::max(last, seen->second.last_offered);
    }
    return last;
  }

  void Unmatched(const rtps::GUID_t& ours, const rtps::GUID_t& theirs) {
    std::lock_guard lock(mutex_);
    awaited_.erase({theirs, ours.entityId});
    seen_.erase({theirs, ours.entityId});
    seen_.erase({theirs, rtps::EntityId_t::unknown()});
  }

  void Forget(int64_t endpoint) {
    std::lock_guard lock(mutex_);
    for (auto it = awaited_.begin(); it != awaited_.end();) {
      it = it->second.endpoint == endpoint ? awaited_.erase(it) : std::next(it);
    }
  }

 private:
  // From the RTPS specification.
  static constexpr size_t kShortestAckNack = 28;
  static constexpr size_t kHeartbeatSize = 32;

  // A proof must be kept only for the short time between its arrival and the match.
  static constexpr size_t kRemembered = 4096;

  struct Pair {
    rtps::GUID_t theirs;
    // Unknown in a heartbeat to all of a writer's readers.
    rtps::EntityId_t ours;

    bool operator<(const Pair& other) const {
      return theirs != other.theirs
                 ? theirs < other.theirs
                 : std::memcmp(ours.value, other.ours.value, sizeof ours.value) < 0;
    }
  };

  struct Proof {
    uint64_t when;
    int64_t last_offered;
  };

  struct Waiter {
    int64_t endpoint;
    int vendor;
    bool hinted = false;
  };

  // Until Cyclone DDS has had a heartbeat, it asks for one with an ACKNACK whose count, the last
  // field, is 0. It would treat all that was written before that heartbeat as history, and skip it.
  static bool IsAnswer(const Submessage& acknack) {
    const uint8_t zero[4] = {};
    return acknack.length >= kShortestAckNack &&
           std::memcmp(acknack.bytes + acknack.length - 4, zero, 4) != 0;
  }

  void Saw(const Pair& pair, const rtps::GuidPrefix_t& addressee, int64_t last_offered) {
    std::lock_guard lock(mutex_);
    if (addressee != prefix_ && addressee != rtps::GuidPrefix_t::unknown()) return;
    uint64_t now = Now();
    seen_[pair] = {now, last_offered};
    if (seen_.size() > 2 * kRemembered) {
      for (auto it = seen_.begin(); it != seen_.end();) {
        it = it->second.when + kRemembered < now ? seen_.erase(it) : std::next(it);
      }
    }
    for (auto next = awaited_.lower_bound({pair.theirs, rtps::EntityId_t::unknown()});
         next != awaited_.end() && next->first.theirs == pair.theirs;) {
      Pair awaited = (next++)->first;
      Weigh(pair, awaited);
    }
  }

  // A heartbeat to all readers may be meant for another of ours, or for a process that had this
  // port before. But after it, Fast DDS does not ask for a heartbeat that names our reader. So it
  // starts the wait after which a match counts without proof.
  void Weigh(const Pair& proof, const Pair& awaited) {
    auto waiter = awaited_.find(awaited);
    if (waiter == awaited_.end()) return;
    auto& [endpoint, vendor, hinted] = waiter->second;
    if (proof.ours == awaited.ours) {
      inbox_.PutNews(Event::kConfirmed, endpoint, awaited.theirs, vendor);
      awaited_.erase(waiter);
    } else if (proof.ours == rtps::EntityId_t::unknown() && !std::exchange(hinted, true)) {
      inbox_.PutNews(Event::kMatchedBlindly, endpoint, awaited.theirs, vendor);
    }
  }

  Inbox& inbox_;
  std::atomic<uint64_t> clock_ = 0;
  std::mutex mutex_;
  rtps::GuidPrefix_t prefix_;
  // The latest proof for each pair.
  std::map<Pair, Proof> seen_;
  std::map<Pair, Waiter> awaited_;
};

}  // namespace belay
