#pragma once

#include <map>
#include <mutex>

#include "compat.hpp"

namespace belay {

// Knows each participant's vendor. A GUID begins with it, unless DDS Security or a profile made the
// GUID, so it is also noted from the participant's announcement, which precedes its endpoints.
class Vendors : public ParticipantListener {
 public:
  static constexpr int kUnknown = 0;
  static constexpr int kOwn = 0x010f;

  int Of(const rtps::GUID_t& guid) {
    const rtps::octet* prefix = guid.guidPrefix.value;
    // Every assigned vendor id begins with 1, and no secured GUID does.
    if (prefix[0] == 1) return prefix[0] * 256 + prefix[1];
    std::lock_guard lock(mutex_);
    auto found = announced_.find(Key(guid));
    return found == announced_.end() ? kUnknown : found->second;
  }

  void Joined(const rtps::GUID_t& participant, int vendor) override {
    std::lock_guard lock(mutex_);
    announced_[Key(participant)] = vendor;
  }

  void Left(const rtps::GUID_t& participant) override {
    std::lock_guard lock(mutex_);
    announced_.erase(Key(participant));
  }

 private:
  static rtps::GUID_t Key(const rtps::GUID_t& guid) {
    return {guid.guidPrefix, rtps::EntityId_t()};
  }

  std::mutex mutex_;
  std::map<rtps::GUID_t, int> announced_;
};

}  // namespace belay
