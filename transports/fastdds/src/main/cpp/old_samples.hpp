#pragma once

#include <chrono>
#include <map>
#include <mutex>

#include "directory.hpp"
#include "submessages.hpp"

namespace belay {

// Cyclone DDS keeps what a dead subscriber has not acknowledged, and offers it to a new volatile
// reader too. This tells such a sample from a new one. The sender's clock may be behind, so the
// timestamp is not enough. But a new sample is sent unasked, and an old one only after a heartbeat.
class OldSamples {
 public:
  using Clock = std::chrono::system_clock;

  void Inspect(const Submessage& part) {
    const uint8_t* ids = part.endpoints();
    if (ids == nullptr || ids[7] != Submessage::kUserWriterWithoutKey) return;
    if (part.vendor() != Directory::kCycloneDds) return;
    std::optional<int64_t> newest = part.NewestSequence();
    if (!newest) return;
    std::lock_guard lock(mutex_);
    if (last_old_.size() > kMostWriters) last_old_.clear();
    last_old_.try_emplace(part.Sender(ids + 4), *newest - (part.id() != Submessage::kHeartbeat));
  }

  // A heartbeat also comes first if a new sample's packet is lost, so the timestamp must agree.
  bool Contains(const dds::SampleInfo& info, Clock::time_point reader_made) {
    auto age =
        reader_made.time_since_epoch() - std::chrono::nanoseconds(info.source_timestamp.to_ns());
    if (age <= age.zero() || age > kLongestKept) return false;
    std::lock_guard lock(mutex_);
    auto last = last_old_.find(info.sample_identity.writer_guid());
    return last != last_old_.end() &&
           static_cast<int64_t>(info.sample_identity.sequence_number().to64long()) <= last->second;
  }

 private:
  // Samples are kept until the dead subscriber's DDS lease expires, by default after 10 or 20 s.
  static constexpr std::chrono::seconds kLongestKept{60};
  static constexpr size_t kMostWriters = 16'384;

  std::mutex mutex_;
  // By writer: the last sample that it wrote before its first packet arrived here.
  std::map<rtps::GUID_t, int64_t> last_old_;
};

}  // namespace belay
