#include "settings.hpp"

#include <sstream>
#include <stdexcept>

namespace belay {
namespace {

// The kernel caps this at net.core.rmem_max and wmem_max.
constexpr uint32_t kSocketBufferSize = 2 << 20;
// How many participants of a host are tried by unicast. ROS 2 uses the same number.
constexpr uint32_t kParticipantsPerPeer = 32;
// A lost sample is noticed at the next heartbeat, and the default of 3 s would hold back a cancel.
// Heartbeats are sent only while something is unacknowledged.
constexpr uint32_t kHeartbeatNanos = 50000000;

rtps::Locator_t Locator(const std::string& address) {
  rtps::Locator_t locator;
  rtps::IPLocator::setIPv4(locator, address);
  return locator;
}

dds::DomainParticipantQos QosFromProfiles(const std::string& file) {
  auto* factory = dds::DomainParticipantFactory::get_instance();
  // Left to itself, Fast DDS skips a faulty file and goes on with every interface.
  if (!file.empty() && !Ok(factory->load_XML_profiles_file(file))) {
    throw std::runtime_error("cannot use the Fast DDS profile file " + file);
  }
  factory->load_profiles();
  factory->set_default_participant_qos(dds::PARTICIPANT_QOS_DEFAULT);
  return factory->get_default_participant_qos();
}

void ChooseTransports(dds::TransportConfigQos& qos, const Settings& settings,
                      const PacketWatcher& watcher) {
  auto udp = std::make_shared<transport::UDPv4TransportDescriptor>();
  udp->sendBufferSize = std::max(kSocketBufferSize, qos.send_socket_buffer_size);
  udp->receiveBufferSize = std::max(kSocketBufferSize, qos.listen_socket_buffer_size);
  // A stalled link must not block the thread that cancels goals. What is dropped is sent again.
  udp->non_blocking_send = true;
  if (settings.Has("local_peers")) udp->maxInitialPeersRange = kParticipantsPerPeer;
  if (settings.Has("loopback")) {
    udp->interfaceWhiteList = {"127.0.0.1"};
    qos.user_transports = {udp};
    qos.use_builtin_transports = false;
  } else if (qos.use_builtin_transports &&
             !(kChoosesBuiltinTransports && settings.Has("builtin_transports"))) {
    if (kChoosesBuiltinTransports && settings.Has("shared_memory")) {
      qos.user_transports.push_back(std::make_shared<transport::SharedMemTransportDescriptor>());
    }
    qos.user_transports.push_back(udp);
    qos.use_builtin_transports = false;
  }
  std::chrono::milliseconds gather(settings.Has("gather") ? std::stoi(settings.Get("gather")) : 0);
  for (auto& used : qos.user_transports) {
    if (std::dynamic_pointer_cast<transport::UDPv4TransportDescriptor>(used)) {
      used = std::make_shared<WatchedTransport::Descriptor>(used, watcher, gather);
    }
  }
}

void ChooseDiscovery(dds::WireProtocolConfigQos& wire, const Settings& settings) {
  rtps::BuiltinAttributes& builtin = wire.builtin;
  if (settings.Has("group")) {
    builtin.metatrafficMulticastLocatorList.clear();
    std::string group = settings.Get("group");
    if (!group.empty()) builtin.metatrafficMulticastLocatorList.push_back(Locator(group));
    // Naming either kind of locator turns off the defaults of both.
    if (builtin.metatrafficUnicastLocatorList.empty()) {
      builtin.metatrafficUnicastLocatorList.push_back(rtps::Locator_t());
    }
  }
  for (const std::string& peer : settings.All("peer")) {
    rtps::Locator_t locator = Locator(peer);
    // With no port, Fast DDS tries the unicast ports, even at a group.
    if (rtps::IPLocator::isMulticast(locator)) {
      locator.port = wire.port.getMulticastPort(std::stoi(settings.Get("domain")));
    }
    builtin.initialPeersList.push_back(locator);
  }
  if (settings.Has("local_peers")) builtin.initialPeersList.push_back(Locator("127.0.0.1"));
}

template <typename Qos>
void ApplyCommon(Qos& qos, const EndpointSettings& settings) {
  qos.reliability().kind =
      settings.reliable ? dds::RELIABLE_RELIABILITY_QOS : dds::BEST_EFFORT_RELIABILITY_QOS;
  qos.durability().kind =
      settings.transient_local ? dds::TRANSIENT_LOCAL_DURABILITY_QOS : dds::VOLATILE_DURABILITY_QOS;
  qos.history().kind = dds::KEEP_LAST_HISTORY_QOS;
  qos.history().depth = settings.depth;
  qos.resource_limits().max_instances = 1;
  qos.resource_limits().max_samples = settings.depth;
  qos.resource_limits().max_samples_per_instance = settings.depth;
  // The rest is allocated when it is needed, and most of a fleet's endpoints never need it.
  qos.resource_limits().allocated_samples = 1;
  qos.endpoint().history_memory_policy = rtps::PREALLOCATED_WITH_REALLOC_MEMORY_MODE;
  qos.data_sharing().off();
  qos.user_data().setValue(Bytes(settings.user_data.begin(), settings.user_data.end()));
}

}  // namespace

Settings::Settings(const std::string& text) {
  std::istringstream in(text);
  std::string name, value;
  while (std::getline(in, name, '\0') && std::getline(in, value, '\0')) {
    values_.emplace(name, value);
  }
}

std::string Settings::Get(const std::string& name) const {
  return Has(name) ? All(name).front() : "";
}

std::vector<std::string> Settings::All(const std::string& name) const {
  std::vector<std::string> all;
  for (const auto& [key, value] : values_) {
    if (key == name) all.push_back(value);
  }
  return all;
}

std::map<std::string, std::string> Settings::Pairs(const std::string& name) const {
  std::map<std::string, std::string> pairs;
  for (const std::string& pair : All(name)) {
    size_t equals = pair.find('=');
    pairs[pair.substr(0, equals)] = pair.substr(equals + 1);
  }
  return pairs;
}

dds::DomainParticipantQos ParticipantQos(const Settings& settings, const PacketWatcher& watcher) {
  dds::DomainParticipantQos qos;
  if (settings.Has("profiles")) qos = QosFromProfiles(settings.Get("profiles"));
  qos.name(settings.Get("name"));
  std::string user_data = settings.Get("user_data");
  qos.user_data().setValue(Bytes(user_data.begin(), user_data.end()));
  ChooseTransports(qos.transport(), settings, watcher);
  ChooseDiscovery(qos.wire_protocol(), settings);
  rtps::BuiltinAttributes& builtin = qos.wire_protocol().builtin;
  builtin.readerHistoryMemoryPolicy = rtps::PREALLOCATED_WITH_REALLOC_MEMORY_MODE;
  builtin.writerHistoryMemoryPolicy = rtps::PREALLOCATED_WITH_REALLOC_MEMORY_MODE;
  if (settings.Has("lease")) {
    const long double seconds = std::stoi(settings.Get("lease"));
    builtin.discovery_config.leaseDuration = Duration(seconds);
    // Five announcements in a row may be lost.
    builtin.discovery_config.leaseDuration_announcementperiod = Duration(seconds / 6);
  }
  for (const auto& [name, value] : settings.Pairs("property")) {
    qos.properties().properties().emplace_back(name, value);
  }
#if !HAVE_SECURITY
  // Such a build ignores the security properties.
  if (settings.Has("secure")) throw std::runtime_error("this Fast DDS was built without security");
#endif
  return qos;
}

bool IsOutOfPorts(const dds::DomainParticipantQos& qos) {
  const auto& used = qos.transport().user_transports;
  return std::any_of(used.begin(), used.end(), [&](const auto& one) {
    auto watched = std::dynamic_pointer_cast<WatchedTransport::Descriptor>(one);
    return watched && *watched->longest_port_search > qos.wire_protocol().builtin.mutation_tries;
  });
}

bool IsAllWatched(const dds::DomainParticipantQos& qos) {
  const auto& used = qos.transport().user_transports;
  const auto& properties = qos.properties().properties();
  return !qos.transport().use_builtin_transports &&
         std::all_of(used.begin(), used.end(),
                     [](const auto& one) {
                       return std::dynamic_pointer_cast<WatchedTransport::Descriptor>(one) !=
                              nullptr;
                     }) &&
         std::none_of(properties.begin(), properties.end(), [](const auto& property) {
           return property.name() == "dds.sec.crypto.plugin";
         });
}

dds::DataWriterQos WriterQos(dds::DataWriterQos qos, const EndpointSettings& settings) {
  ApplyCommon(qos, settings);
  qos.publish_mode().kind = dds::SYNCHRONOUS_PUBLISH_MODE;
  HeartbeatPeriod(qos) = Duration(0, kHeartbeatNanos);
  return qos;
}

dds::DataReaderQos ReaderQos(dds::DataReaderQos qos, const EndpointSettings& settings) {
  // Samples move to the inbox as they arrive, and the inbox applies the depth. This history holds
  // only those that are incomplete or wait behind a lost one, and must not push them out.
  EndpointSettings roomy = settings;
  if (settings.reliable) roomy.depth = std::max(settings.depth, 256);
  ApplyCommon(qos, roomy);
  if (settings.reliable) qos.history().kind = dds::KEEP_ALL_HISTORY_QOS;
  return qos;
}

}  // namespace belay
