#pragma once

#include <cstring>
#include <map>
#include <mutex>

#include "submessages.hpp"

namespace belay {

// A writer with several readers on the graph names none in its packets, and Fast DDS then offers
// each packet to every reader of the participant. A fleet has thousands of readers. So if only one
// of ours is matched with that writer, that reader's id is written into the packet first.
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

  // When a reader is deleted, Fast DDS does not report that its matches have ended.
  void Forget(const rtps::GUID_t& reader) {
    std::lock_guard lock(mutex_);
    for (auto it = readers_.begin(); it != readers_.end();) {
      it = it->second == reader.entityId ? readers_.erase(it) : std::next(it);
    }
  }

  void FillIn(const Submessage& part) {
    uint8_t* ids = part.endpoints();
    if (ids == nullptr || !part.may_change || part.id() == Submessage::kAckNack) return;
    if (std::memcmp(ids, rtps::EntityId_t::unknown().value, 4) != 0) return;
    std::lock_guard lock(mutex_);
    auto [first, end] = readers_.equal_range(part.Sender(ids + 4));
    if (first != end && std::next(first) == end) std::memcpy(ids, first->second.value, 4);
  }

 private:
  std::mutex mutex_;
  // By the writer that they are matched with.
  std::multimap<rtps::GUID_t, rtps::EntityId_t> readers_;
};

}  // namespace belay
