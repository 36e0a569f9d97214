// Turns what Java asks for into Fast DDS's QoS.
#pragma once

#include <map>

#include "compat.hpp"
#include "directory.hpp"
#include "watched_transport.hpp"

namespace belay {

// A participant's settings by name. ParticipantSettings.java says what each one means.
class Settings {
 public:
  // Reads names and values, each ended by a zero byte.
  explicit Settings(const std::string& text);

  bool Has(const std::string& name) const { return values_.count(name) > 0; }
  // The first value of that name, or the empty string.
  std::string Get(const std::string& name) const;
  std::vector<std::string> All(const std::string& name) const;
  // The values of that name, each split at its first equals sign.
  std::map<std::string, std::string> Pairs(const std::string& name) const;

 private:
  std::multimap<std::string, std::string> values_;
};

struct EndpointSettings {
  std::string topic;
  std::string type;
  std::string user_data;
  bool reliable;
  bool transient_local;
  int32_t depth;
  // A reader takes no memory for a longer sample. The largest value is no limit.
  int32_t most_bytes;
  // For a reader of replies. It drops the replies to other participants. A writer counts as ready
  // only once it knows of the reader, since a server drops a reply that it cannot send.
  bool reads_replies;
  // A reader drops the samples of a peer that lacks the label, and a writer sends nothing while
  // there is such a peer.
  Label label;
};

dds::DomainParticipantQos ParticipantQos(const Settings& settings, const PacketWatcher& watcher);
// Whether the watcher gets every packet, and can read it.
bool IsAllWatched(const dds::DomainParticipantQos& qos);

// Whether the participant that was made with this QoS found no port. Fast DDS starts it anyway, and
// it then receives nothing.
bool IsOutOfPorts(const dds::DomainParticipantQos& qos);
dds::DataWriterQos WriterQos(dds::DataWriterQos qos, const EndpointSettings& settings);
dds::DataReaderQos ReaderQos(dds::DataReaderQos qos, const EndpointSettings& settings);

}  // namespace belay
