#include "participant.hpp"

#include <future>
#include <stdexcept>
#include <thread>
#include <utility>

#include "farewells.hpp"
#include "greeting.hpp"

namespace belay {

namespace {

// If a sample was sent with no related identity, the field is unknown or, in some versions of Fast
// DDS, holds the sample's own identity.
bool AnswersAnother(const dds::SampleInfo& info, const rtps::GUID_t& reader) {
  const rtps::GUID_t& asker = info.related_sample_identity.writer_guid();
  return asker != rtps::GUID_t::unknown() && asker != info.sample_identity.writer_guid() &&
         asker.guidPrefix != reader.guidPrefix;
}

}  // namespace

class Participant::Reader : public dds::DataReaderListener {
 public:
  Reader(Participant& owner, int64_t id, const EndpointSettings& settings)
      : owner_(owner), id_(id), settings_(settings), born_(owner.handshakes_.Now()) {}

  void on_data_available(dds::DataReader* reader) override {
    Bytes bytes;
    dds::SampleInfo info;
    while (Ok(reader->take_next_sample(&bytes, &info))) {
      const rtps::GUID_t& writer = info.sample_identity.writer_guid();
      if (!info.valid_data || !IsLabelled(writer)) continue;
      if (settings_.reads_replies && AnswersAnother(info, reader->guid())) continue;
      if (!settings_.transient_local && !settings_.reads_replies &&
          owner_.old_samples_.Contains(info, made_at_))
        continue;
      Event event{Event::kSample,
                  id_,
                  owner_.directory_.VendorOf(writer),
                  info.sample_identity,
                  info.related_sample_identity,
                  {}};
      event.bytes.swap(bytes);
      event.superseded = settings_.transient_local && settings_.reliable &&
                         IsSuperseded(*reader, info.sample_identity);
      owner_.inbox_.Put(std::move(event), settings_.depth);
    }
  }

  void on_subscription_matched(dds::DataReader* reader,
                               const dds::SubscriptionMatchedStatus& status) override {
    Handshakes::Local self{id_, reader->guid(), born_};
    rtps::GUID_t writer = rtps::iHandle2GUID(status.last_publication_handle);
    if (status.current_count_change > 0) owner_.addressees_.Matched(writer, self.guid);
    if (status.current_count_change < 0) {
      owner_.addressees_.Unmatched(writer, self.guid);
      owner_.ReportUnmatch(self, writer);
      std::lock_guard lock(mutex_);
      labelled_.erase(writer);
      last_kept_.erase(writer);
    } else if (auto peer = owner_.directory_.Find(writer);
               status.current_count_change > 0 && peer && IsLabelled(writer)) {
      owner_.ReportMatch(self, *peer, settings_.reads_replies);
    }
  }

  dds::DataReader* entity = nullptr;

 private:
  // A writer's first sample can come before its match is reported.
  bool IsLabelled(const rtps::GUID_t& writer) {
    std::lock_guard lock(mutex_);
    if (auto known = labelled_.find(writer); known != labelled_.end()) return known->second;
    auto peer = owner_.directory_.Find(writer);
    return peer && (labelled_[writer] = settings_.label.IsOn(*peer));
  }

  // A writer sends a new reader all that it has kept, oldest first, after a heartbeat that names
  // the last kept sample.
  bool IsSuperseded(dds::DataReader& reader, const rtps::SampleIdentity& sample) {
    std::lock_guard lock(mutex_);
    auto [kept, is_first] = last_kept_.try_emplace(sample.writer_guid());
    if (is_first) kept->second = owner_.handshakes_.LastOffered(reader.guid(), kept->first);
    return static_cast<int64_t>(sample.sequence_number().to64long()) < kept->second;
  }

  Participant& owner_;
  const int64_t id_;
  const EndpointSettings settings_;
  const uint64_t born_;
  const OldSamples::Clock::time_point made_at_ = OldSamples::Clock::now();
  std::mutex mutex_;
  std::map<rtps::GUID_t, int64_t> last_kept_;
  std::map<rtps::GUID_t, bool> labelled_;
};

class Participant::Writer : public dds::DataWriterListener {
 public:
  Writer(Participant& owner, int64_t id, const EndpointSettings& settings)
      : owner_(owner), id_(id), settings_(settings), born_(owner.handshakes_.Now()) {}

  void on_publication_matched(dds::DataWriter* writer,
                              const dds::PublicationMatchedStatus& status) override {
    Handshakes::Local self{id_, writer->guid(), born_};
    rtps::GUID_t reader = rtps::iHandle2GUID(status.last_subscription_handle);
    int vendor = owner_.directory_.VendorOf(reader);
    {
      std::lock_guard lock(readers_mutex_);
      if (status.current_count_change > 0) readers_[reader] = vendor;
      if (status.current_count_change < 0) readers_.erase(reader);
    }
    if (status.current_count_change < 0) {
      owner_.ReportUnmatch(self, reader);
    } else if (auto peer = owner_.directory_.Find(reader);
               status.current_count_change > 0 && peer && settings_.label.IsOn(*peer)) {
      // A reader on Fast DDS asks for what it has missed.
      owner_.ReportMatch(self, *peer, vendor == Directory::kCycloneDds);
    }
  }

  // A reader that lacks the label must not get the kept samples, nor one that is being written.
  void OnReaderAnnounced(const Announcement& reader) {
    if (reader.type != settings_.type || settings_.label.IsOn(reader)) return;
    std::lock_guard lock(entity_mutex_);
    size_t removed;
    if (entity_ != nullptr && settings_.transient_local) entity_->clear_history(&removed);
  }

  const std::string& topic() const { return settings_.topic; }

  void Attach(dds::DataWriter* entity) {
    std::lock_guard lock(entity_mutex_);
    entity_ = entity;
  }

  // Once this returns, no thread uses the entity.
  dds::DataWriter* Detach() {
    std::lock_guard lock(entity_mutex_);
    return std::exchange(entity_, nullptr);
  }

  int64_t Write(Bytes& bytes, int vendor, const rtps::SampleIdentity& related) {
    std::lock_guard lock(entity_mutex_);
    if (entity_ == nullptr) return kClosed;
    // Checked here because Java hears of a new reader only after it began to receive.
    if (owner_.directory_.AnyReaderLacks(settings_.topic, settings_.type, settings_.label))
      return kUnlabelled;
    if (vendor != kAnyVendor) {
      std::lock_guard readers_lock(readers_mutex_);
      if (readers_.empty()) return kNoReader;
      for (const auto& [reader, its_vendor] : readers_) {
        if (its_vendor != vendor) return kOtherVendor;
      }
    }
    rtps::WriteParams params;
    params.related_sample_identity(related);
    if (!WriteSample(*entity_, bytes, params)) return kFailed;
    return params.sample_identity().sequence_number().to64long();
  }

  bool Acknowledged() {
    std::lock_guard lock(entity_mutex_);
    return entity_ == nullptr || Ok(entity_->wait_for_acknowledgments(Duration(0, 0)));
  }

 private:
  Participant& owner_;
  const int64_t id_;
  const EndpointSettings settings_;
  const uint64_t born_;
  std::mutex entity_mutex_;
  dds::DataWriter* entity_ = nullptr;
  std::mutex readers_mutex_;
  // With their vendors.
  std::map<rtps::GUID_t, int> readers_;
};

Participant::Participant(const Settings& settings)
    : directory_(inbox_, settings.Has("loopback"),
                 [this](const Announcement& reader) { OnReaderAnnounced(reader); }),
      use_profiles_(settings.Has("profiles")) {
  // Fast DDS announces a participant just before it starts to listen, and drops the answers that
  // come in between. Peers answer only once, so on a busy host one start in ten would wait up to
  // 3 s for their next announcement. Packets are therefore held until it is ready, but not for
  // ever, since a participant that fails to start waits for the receiving threads.
  std::promise<void> ready;
  auto latest = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  auto watcher = [this, latest, gate = ready.get_future().share()](uint8_t* packet, size_t size) {
    gate.wait_until(latest);
    handshakes_.Inspect(packet, size);
    ForEachSubmessage(packet, size, [this](const Submessage& part) {
      old_samples_.Inspect(part);
      addressees_.FillIn(part);
      SpellOutFarewell(part);
    });
  };
  dds::DomainParticipantQos qos = ParticipantQos(settings, watcher);
  sees_handshakes_ = IsAllWatched(qos);
  participant_ = dds::DomainParticipantFactory::get_instance()->create_participant(
      std::stoi(settings.Get("domain")), qos, &directory_, dds::StatusMask::none());
  if (participant_ == nullptr) throw std::runtime_error("cannot join the DDS domain");
  guid_ = participant_->guid();
  handshakes_.SetParticipant(guid_.guidPrefix);
  directory_.Joined(guid_, Directory::kFastDds);

  dds::PublisherQos publisher_qos;
  dds::SubscriberQos subscriber_qos;
  if (use_profiles_) {
    publisher_qos = participant_->get_default_publisher_qos();
    subscriber_qos = participant_->get_default_subscriber_qos();
  }
  for (const std::string& partition : settings.All("partition")) {
    publisher_qos.partition().push_back(partition.c_str());
    subscriber_qos.partition().push_back(partition.c_str());
  }
  directory_.SetPartitions(publisher_qos.partition().names());
  ready.set_value();
  if (IsOutOfPorts(qos)) {
    Close({});
    throw std::runtime_error(
        "no UDP port of this DDS domain is free: the host has too many ROS processes in it");
  }
  publisher_ = participant_->create_publisher(publisher_qos);
  subscriber_ = participant_->create_subscriber(subscriber_qos);
  if (publisher_ == nullptr || subscriber_ == nullptr) {
    Close({});
    throw std::runtime_error("cannot make a DDS publisher and subscriber");
  }
}

Participant::~Participant() { Close({}); }

dds::Topic* Participant::TopicFor(const EndpointSettings& settings) {
  if (participant_ == nullptr) throw std::runtime_error("the transport is closed");
  if (auto known = topics_.find(settings.topic); known != topics_.end()) {
    const std::string& type = known->second->get_type_name();
    if (type != settings.type) throw std::runtime_error("it is already in use here as " + type);
    return known->second;
  }
  if (participant_->find_type(settings.type).empty()) {
    participant_->register_type(dds::TypeSupport(new RawType(settings.type)));
  }
  dds::Topic* topic = participant_->create_topic(settings.topic, settings.type, dds::TopicQos());
  if (topic == nullptr) throw std::runtime_error("Fast DDS refused the topic");
  return topics_[settings.topic] = topic;
}

void Participant::ReleaseTopic(const std::string& name) {
  // Fast DDS counts a topic's users, and refuses while it has any.
  if (Ok(participant_->delete_topic(topics_.at(name)))) topics_.erase(name);
}

rtps::GUID_t Participant::AddReader(int64_t id, const EndpointSettings& settings) {
  std::lock_guard lock(structure_mutex_);
  dds::Topic* topic = TopicFor(settings);
  auto base = use_profiles_ ? subscriber_->get_default_datareader_qos() : dds::DataReaderQos();
  auto reader = std::make_unique<Reader>(*this, id, settings);
  dds::DataReaderQos qos = ReaderQos(base, settings);
  // Buffers that cannot grow have the size that their type has when the reader is made.
  auto* type = static_cast<RawType*>(participant_->find_type(settings.type).get());
  if (settings.most_bytes != INT32_MAX) {
    qos.endpoint().history_memory_policy = rtps::PREALLOCATED_MEMORY_MODE;
    type->SetSampleSize(settings.most_bytes);
  }
  reader->entity = subscriber_->create_datareader(topic, qos, reader.get());
  type->SetSampleSize(kInitialSampleSize);
  if (reader->entity == nullptr) {
    ReleaseTopic(settings.topic);
    throw std::runtime_error("Fast DDS refused to read it");
  }
  return (readers_[id] = std::move(reader))->entity->guid();
}

rtps::GUID_t Participant::AddWriter(int64_t id, const EndpointSettings& settings) {
  std::lock_guard lock(structure_mutex_);
  dds::Topic* topic = TopicFor(settings);
  auto base = use_profiles_ ? publisher_->get_default_datawriter_qos() : dds::DataWriterQos();
  auto writer = std::make_shared<Writer>(*this, id, settings);
  auto* entity = publisher_->create_datawriter(topic, WriterQos(base, settings), writer.get());
  if (entity == nullptr) {
    ReleaseTopic(settings.topic);
    throw std::runtime_error("Fast DDS refused to write it");
  }
  writer->Attach(entity);
  std::lock_guard writers_lock(writers_mutex_);
  writers_[id] = writer;
  return entity->guid();
}

void Participant::Remove(int64_t id) {
  std::lock_guard lock(structure_mutex_);
  if (auto reader = readers_.extract(id)) {
    std::string topic = reader.mapped()->entity->get_topicdescription()->get_name();
    rtps::GUID_t guid = reader.mapped()->entity->guid();
    subscriber_->delete_datareader(reader.mapped()->entity);
    addressees_.Forget(guid);
    ReleaseTopic(topic);
  } else if (auto writer = FindWriter(id)) {
    dds::DataWriter* entity = writer->Detach();
    std::string topic = entity->get_topic()->get_name();
    publisher_->delete_datawriter(entity);
    ReleaseTopic(topic);
    std::lock_guard writers_lock(writers_mutex_);
    writers_.erase(id);
  }
  handshakes_.Forget(id);
  inbox_.Forget(id);
}

std::shared_ptr<Participant::Writer> Participant::FindWriter(int64_t id) {
  std::lock_guard lock(writers_mutex_);
  auto found = writers_.find(id);
  return found == writers_.end() ? nullptr : found->second;
}

int64_t Participant::Write(int64_t id, Bytes& bytes, int vendor,
                           const rtps::SampleIdentity& related) {
  auto writer = FindWriter(id);
  return writer ? writer->Write(bytes, vendor, related) : kClosed;
}

void Participant::ReportMatch(const Handshakes::Local& ours, const Announcement& theirs,
                              bool needs_proof) {
  int vendor = directory_.VendorOf(theirs.guid);
  if (needs_proof) {
    bool blind = !(sees_handshakes_ && theirs.reliable);
    handshakes_.Await(blind ? Event::kMatchedBlindly : Event::kMatched, ours, theirs.guid, vendor);
  } else {
    inbox_.PutNews(Event::kMatched, ours.id, theirs.guid, vendor);
    inbox_.PutNews(Event::kConfirmed, ours.id, theirs.guid, vendor);
  }
}

void Participant::ReportUnmatch(const Handshakes::Local& ours, const rtps::GUID_t& theirs) {
  handshakes_.Unmatched(ours.guid, theirs);
  inbox_.PutNews(Event::kUnmatched, ours.id, theirs, directory_.VendorOf(theirs));
}

void Participant::OnReaderAnnounced(const Announcement& reader) {
  std::unique_lock lock(writers_mutex_);
  std::vector<std::shared_ptr<Writer>> facing;
  for (auto& [id, writer] : writers_) {
    if (writer->topic() == reader.topic) facing.push_back(writer);
  }
  lock.unlock();
  for (auto& writer : facing) writer->OnReaderAnnounced(reader);
}

bool Participant::AskToConfirm(int64_t id, const rtps::GUID_t& theirs) {
  auto ours = handshakes_.Awaiting(id, theirs);
  auto peer = directory_.Find(theirs);
  if (!ours || !peer) return false;
  Greet(*ours, *peer);
  return true;
}

bool Participant::Acknowledged(int64_t id) {
  auto writer = FindWriter(id);
  return !writer || writer->Acknowledged();
}

void Participant::Close(std::chrono::milliseconds linger) {
  std::lock_guard lock(structure_mutex_);
  if (participant_ == nullptr) return;
  auto deadline = std::chrono::steady_clock::now() + linger;
  for (auto& [id, writer] : writers_) {
    while (!writer->Acknowledged() && std::chrono::steady_clock::now() < deadline) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  }
  inbox_.Close();
  for (auto& [id, writer] : writers_) publisher_->delete_datawriter(writer->Detach());
  for (auto& [id, reader] : readers_) subscriber_->delete_datareader(reader->entity);
  for (auto& [name, topic] : topics_) participant_->delete_topic(topic);
  if (publisher_ != nullptr) participant_->delete_publisher(publisher_);
  if (subscriber_ != nullptr) participant_->delete_subscriber(subscriber_);
  dds::DomainParticipantFactory::get_instance()->delete_participant(participant_);
  participant_ = nullptr;
  readers_.clear();
  std::lock_guard writers_lock(writers_mutex_);
  writers_.clear();
}

}  // namespace belay
