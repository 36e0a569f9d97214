#pragma once

#include <chrono>
#include <map>
#include <mutex>

#include "addressees.hpp"
#include "compat.hpp"
#include "directory.hpp"
#include "handshakes.hpp"
#include "inbox.hpp"
#include "old_samples.hpp"
#include "settings.hpp"

namespace belay {

// A DDS participant with its readers and writers, which the caller numbers. Thread-safe, also
// during and after Close. A failure is a std::runtime_error.
class Participant {
 public:
  // Results of Write besides a sequence number. Bridge.java has the same numbers.
  enum Refusal : int64_t {
    kClosed = -1,
    kNoReader = -2,
    kOtherVendor = -3,
    kUnlabelled = -4,
    kFailed = -5
  };
  static constexpr int kAnyVendor = -1;

  explicit Participant(const Settings& settings);
  ~Participant();

  const rtps::GUID_t& guid() const { return guid_; }
  Inbox& inbox() { return inbox_; }

  rtps::GUID_t AddReader(int64_t id, const EndpointSettings& settings);
  rtps::GUID_t AddWriter(int64_t id, const EndpointSettings& settings);
  void Remove(int64_t id);

  // Sends on this thread. Unless `vendor` is kAnyVendor, there must be readers, all of that vendor.
  int64_t Write(int64_t id, Bytes& bytes, int vendor, const rtps::SampleIdentity& related);

  // Asks a remote endpoint to confirm its match. Returns false if that is no longer awaited.
  bool AskToConfirm(int64_t id, const rtps::GUID_t& theirs);

  // Whether every reader has acknowledged all that the writer sent.
  bool Acknowledged(int64_t id);

  // Waits up to `linger` in all for acknowledgements, then leaves the domain.
  void Close(std::chrono::milliseconds linger);

 private:
  class Reader;
  class Writer;

  dds::Topic* TopicFor(const EndpointSettings& settings);
  void ReleaseTopic(const std::string& name);
  std::shared_ptr<Writer> FindWriter(int64_t id);
  void ReportMatch(const Handshakes::Local& ours, const Announcement& theirs, bool needs_proof);
  void ReportUnmatch(const Handshakes::Local& ours, const rtps::GUID_t& theirs);
  void OnReaderAnnounced(const Announcement& reader);

  Inbox inbox_;
  Directory directory_;
  Handshakes handshakes_{inbox_};
  Addressees addressees_;
  OldSamples old_samples_;
  rtps::GUID_t guid_;
  const bool use_profiles_;
  bool sees_handshakes_ = false;

  // Held while entities are made or deleted, which is slow, so Write does not take it.
  std::mutex structure_mutex_;
  dds::DomainParticipant* participant_ = nullptr;
  dds::Publisher* publisher_ = nullptr;
  dds::Subscriber* subscriber_ = nullptr;
  std::map<std::string, dds::Topic*> topics_;
  std::map<int64_t, std::unique_ptr<Reader>> readers_;

  // Changing writers_ takes both mutexes, and reading it either.
  std::mutex writers_mutex_;
  std::map<int64_t, std::shared_ptr<Writer>> writers_;
};

}  // namespace belay
