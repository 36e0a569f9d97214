#pragma once

#include <netinet/in.h>

#include <algorithm>
#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "inbox.hpp"

namespace belay {

// What a peer's user data must hold for an endpoint to deal with it.
struct Label {
  // Such as "key=value;". An empty text fits every peer.
  std::string text;
  // Whether a peer that has no such key at all will do.
  bool optional;

  bool IsOn(const Announcement& peer) const {
    return peer.user_data.find(text) != std::string::npos ||
           (optional &&
            peer.user_data.find(text.substr(0, text.find('=') + 1)) == std::string::npos);
  }
};

// The participants and endpoints that discovery has reported. Endpoints in our own partitions are
// also reported to the inbox.
class Directory : public ParticipantListener {
 public:
  static constexpr int kUnknownVendor = 0;
  static constexpr int kFastDds = 0x010f;
  static constexpr int kCycloneDds = 0x0110;

  // `on_reader` runs when a reader is listed, and not yet matched.
  Directory(Inbox& inbox, bool loopback_only, std::function<void(const Announcement&)> on_reader)
      : inbox_(inbox), loopback_only_(loopback_only), on_reader_(std::move(on_reader)) {}

  // Call it before any packet is let in.
  void SetPartitions(std::vector<std::string> names) {
    std::lock_guard lock(mutex_);
    partitions_ = std::move(names);
  }

  // A GUID begins with its vendor, unless DDS Security or a profile made it. So the vendor is also
  // noted from the participant's announcement, which precedes its endpoints.
  int VendorOf(const rtps::GUID_t& guid) {
    const rtps::octet* prefix = guid.guidPrefix.value;
    // Every assigned vendor id begins with 1, and no secured GUID does.
    if (prefix[0] == 1) return prefix[0] * 256 + prefix[1];
    std::lock_guard lock(mutex_);
    auto found = vendors_.find(ParticipantOf(guid));
    return found == vendors_.end() ? kUnknownVendor : found->second;
  }

  std::optional<Announcement> Find(const rtps::GUID_t& endpoint) {
    std::lock_guard lock(mutex_);
    auto found = endpoints_.find(endpoint);
    return found == endpoints_.end() ? std::nullopt : std::optional(found->second);
  }

  // Whether a reader of this topic and type lacks a label.
  bool AnyReaderLacks(const std::string& topic, const std::string& type, const Label& label) {
    std::lock_guard lock(mutex_);
    auto [first, end] = readers_by_topic_.equal_range(topic);
    return std::any_of(first, end, [&](const auto& entry) {
      return entry.second->type == type && !label.IsOn(*entry.second);
    });
  }

  void Joined(const rtps::GUID_t& participant, int vendor) override {
    std::lock_guard lock(mutex_);
    vendors_[ParticipantOf(participant)] = vendor;
  }

  void Left(const rtps::GUID_t& participant) override {
    std::lock_guard lock(mutex_);
    vendors_.erase(ParticipantOf(participant));
  }

  void Announced(Announcement endpoint) override {
    KeepUsable(endpoint.addresses);
    {
      std::lock_guard lock(mutex_);
      Erase(endpoint.guid);
      const Announcement& kept = endpoints_[endpoint.guid] = endpoint;
      if (!SharesPartition(kept)) return;
      if (kept.IsReader()) readers_by_topic_.emplace(kept.topic, &kept);
    }
    std::string text = endpoint.topic + '\0' + endpoint.type + '\0';
    text += std::string(endpoint.reliable ? "reliable" : "") + '\0';
    for (const rtps::Locator_t& address : endpoint.addresses) {
      text += rtps::IPLocator::toIPv4string(address) + ':' + std::to_string(address.port) + ' ';
    }
    text += '\0' + endpoint.user_data;
    inbox_.PutNews(Event::kAnnounced, Inbox::kDiscovery, endpoint.guid, kUnknownVendor,
                   Bytes(text.begin(), text.end()));
    if (endpoint.IsReader()) on_reader_(endpoint);
  }

  void Withdrawn(const rtps::GUID_t& endpoint) override {
    {
      std::lock_guard lock(mutex_);
      Erase(endpoint);
    }
    inbox_.PutNews(Event::kWithdrawn, Inbox::kDiscovery, endpoint, kUnknownVendor);
  }

 private:
  static rtps::GUID_t ParticipantOf(const rtps::GUID_t& guid) {
    return {guid.guidPrefix, rtps::EntityId_t()};
  }

  // The addresses that the bridge may send packets of its own to.
  void KeepUsable(std::vector<rtps::Locator_t>& addresses) const {
    auto is_unusable = [this](const rtps::Locator_t& address) {
      return address.kind != LOCATOR_KIND_UDPv4 || address.port > UINT16_MAX ||
             (loopback_only_ && rtps::IPLocator::getIPv4(address)[0] != IN_LOOPBACKNET);
    };
    addresses.erase(std::remove_if(addresses.begin(), addresses.end(), is_unusable),
                    addresses.end());
  }

  bool SharesPartition(const Announcement& endpoint) const {
    auto or_default = [](const std::vector<std::string>& names) {
      return names.empty() ? std::vector<std::string>{""} : names;
    };
    auto ours = or_default(partitions_);
    auto theirs = or_default(endpoint.partitions);
    return std::find_first_of(ours.begin(), ours.end(), theirs.begin(), theirs.end()) != ours.end();
  }

  void Erase(const rtps::GUID_t& guid) {
    auto known = endpoints_.find(guid);
    if (known == endpoints_.end()) return;
    auto [first, end] = readers_by_topic_.equal_range(known->second.topic);
    auto listed =
        std::find_if(first, end, [&](const auto& entry) { return entry.second->guid == guid; });
    if (listed != end) readers_by_topic_.erase(listed);
    endpoints_.erase(known);
  }

  Inbox& inbox_;
  const bool loopback_only_;
  const std::function<void(const Announcement&)> on_reader_;
  std::mutex mutex_;
  std::vector<std::string> partitions_;
  std::map<rtps::GUID_t, int> vendors_;
  std::map<rtps::GUID_t, Announcement> endpoints_;
  std::multimap<std::string, const Announcement*> readers_by_topic_;
};

}  // namespace belay
