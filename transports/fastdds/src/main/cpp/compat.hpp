// Everything that differs between Fast DDS 2.6 and 3.x.
#pragma once

#include <chrono>
#include <cstdint>
#include <cstring>
#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/dds/domain/DomainParticipantListener.hpp>
#include <fastdds/dds/log/Log.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/DataWriterListener.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/DataReader.hpp>
#include <fastdds/dds/subscriber/DataReaderListener.hpp>
#include <fastdds/dds/subscriber/SampleInfo.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>
#include <fastdds/dds/topic/TopicDataType.hpp>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#if BELAY_FASTDDS_MAJOR >= 3
#include <fastdds/LibrarySettings.hpp>
#include <fastdds/rtps/common/WriteParams.hpp>
#include <fastdds/rtps/transport/ChainingTransport.hpp>
#include <fastdds/rtps/transport/UDPv4TransportDescriptor.hpp>
#include <fastdds/rtps/transport/shared_mem/SharedMemTransportDescriptor.hpp>
#include <fastdds/utils/IPLocator.hpp>
#else
#include <fastdds/rtps/builtin/data/ReaderProxyData.h>
#include <fastdds/rtps/builtin/data/WriterProxyData.h>
#include <fastdds/rtps/common/WriteParams.h>
#include <fastdds/rtps/transport/ChainingTransport.h>
#include <fastdds/rtps/transport/UDPv4TransportDescriptor.h>
#include <fastdds/rtps/transport/shared_mem/SharedMemTransportDescriptor.h>
#include <fastrtps/utils/IPLocator.h>
#include <fastrtps/xmlparser/XMLProfileManager.h>
#endif

namespace belay {

namespace dds = eprosima::fastdds::dds;
namespace transport = eprosima::fastdds::rtps;

// A sample as it is on the wire, encapsulation header included.
using Bytes = std::vector<uint8_t>;

// What a pooled buffer starts with. It grows when a sample needs more.
constexpr uint32_t kInitialSampleSize = 256;

#if BELAY_FASTDDS_MAJOR >= 3
namespace rtps = eprosima::fastdds::rtps;
using Duration = dds::Duration_t;
#else
namespace rtps = eprosima::fastrtps::rtps;
using Duration = eprosima::fastrtps::Duration_t;
#endif

inline bool CopyOut(const void* sample, rtps::SerializedPayload_t& payload) {
  const Bytes& bytes = *static_cast<const Bytes*>(sample);
  if (bytes.size() > payload.max_size) return false;
  std::memcpy(payload.data, bytes.data(), bytes.size());
  payload.length = bytes.size();
  payload.encapsulation = CDR_LE;
  return true;
}

inline bool CopyIn(const rtps::SerializedPayload_t& payload, void* sample) {
  static_cast<Bytes*>(sample)->assign(payload.data, payload.data + payload.length);
  return true;
}

#if BELAY_FASTDDS_MAJOR >= 3

// A keyless type of any name, whose samples are Bytes.
class RawType : public dds::TopicDataType {
 public:
  explicit RawType(const std::string& name) {
    set_name(name);
    max_serialized_type_size = kInitialSampleSize;
  }
  void SetSampleSize(uint32_t bytes) { max_serialized_type_size = bytes; }
  bool serialize(const void* sample, rtps::SerializedPayload_t& payload,
                 dds::DataRepresentationId_t) override {
    return CopyOut(sample, payload);
  }
  bool deserialize(rtps::SerializedPayload_t& payload, void* sample) override {
    return CopyIn(payload, sample);
  }
  uint32_t calculate_serialized_size(const void* sample, dds::DataRepresentationId_t) override {
    return static_cast<const Bytes*>(sample)->size();
  }
  void* create_data() override { return new Bytes; }
  void delete_data(void* sample) override { delete static_cast<Bytes*>(sample); }
  bool compute_key(rtps::SerializedPayload_t&, rtps::InstanceHandle_t&, bool) override {
    return false;
  }
  bool compute_key(const void*, rtps::InstanceHandle_t&, bool) override { return false; }
};

inline bool Ok(dds::ReturnCode_t code) { return code == dds::RETCODE_OK; }

inline bool WriteSample(dds::DataWriter& writer, Bytes& bytes, rtps::WriteParams& params) {
  return Ok(writer.write(&bytes, params));
}

inline Duration& HeartbeatPeriod(dds::DataWriterQos& qos) {
  return qos.reliable_writer_qos().times.heartbeat_period;
}

inline void DisableIntraprocessDelivery() {
  eprosima::fastdds::LibrarySettings settings;
  settings.intraprocess_delivery = eprosima::fastdds::INTRAPROCESS_OFF;
  dds::DomainParticipantFactory::get_instance()->set_library_settings(settings);
}

#else

// A keyless type of any name, whose samples are Bytes.
class RawType : public dds::TopicDataType {
 public:
  explicit RawType(const std::string& name) {
    setName(name.c_str());
    m_typeSize = kInitialSampleSize;
    m_isGetKeyDefined = false;
    auto_fill_type_object(false);
    auto_fill_type_information(false);
  }
  void SetSampleSize(uint32_t bytes) { m_typeSize = bytes; }
  bool serialize(void* sample, rtps::SerializedPayload_t* payload) override {
    return CopyOut(sample, *payload);
  }
  bool deserialize(rtps::SerializedPayload_t* payload, void* sample) override {
    return CopyIn(*payload, sample);
  }
  std::function<uint32_t()> getSerializedSizeProvider(void* sample) override {
    return [sample] { return static_cast<Bytes*>(sample)->size(); };
  }
  void* createData() override { return new Bytes; }
  void deleteData(void* sample) override { delete static_cast<Bytes*>(sample); }
  bool getKey(void*, rtps::InstanceHandle_t*, bool) override { return false; }
};

inline bool Ok(const eprosima::fastrtps::types::ReturnCode_t& code) {
  return code == eprosima::fastrtps::types::ReturnCode_t::RETCODE_OK;
}

inline bool WriteSample(dds::DataWriter& writer, Bytes& bytes, rtps::WriteParams& params) {
  return writer.write(&bytes, params);
}

inline Duration& HeartbeatPeriod(dds::DataWriterQos& qos) {
  return qos.reliable_writer_qos().times.heartbeatPeriod;
}

inline void DisableIntraprocessDelivery() {
  eprosima::fastrtps::LibrarySettingsAttributes settings;
  settings.intraprocess_delivery = eprosima::fastrtps::INTRAPROCESS_OFF;
  eprosima::fastrtps::xmlparser::XMLProfileManager::library_settings(settings);
}

#endif

// A reader or a writer, as its participant announces it.
struct Announcement {
  rtps::GUID_t guid;
  std::string topic;
  std::string type;
  std::string user_data;
  std::vector<std::string> partitions;
  bool reliable;
  std::vector<rtps::Locator_t> addresses;

  // By RTPS's kinds of entity.
  bool IsReader() const { return (guid.entityId.value[3] & 0x04) != 0; }
};

// Whether Fast DDS reads FASTDDS_BUILTIN_TRANSPORTS, which came in patch releases.
#if BELAY_FASTDDS_MAJOR >= 3 || __has_include(<fastdds/rtps/attributes/BuiltinTransports.hpp>)
constexpr bool kChoosesBuiltinTransports = true;
#else
constexpr bool kChoosesBuiltinTransports = false;
#endif

// Is told of each endpoint, this participant's too, before Fast DDS matches it.
class ParticipantListener : public dds::DomainParticipantListener {
 public:
  virtual void Joined(const rtps::GUID_t& participant, int vendor) = 0;
  virtual void Left(const rtps::GUID_t& participant) = 0;
  virtual void Announced(Announcement endpoint) = 0;
  virtual void Withdrawn(const rtps::GUID_t& endpoint) = 0;

#if BELAY_FASTDDS_MAJOR >= 3
  void on_participant_discovery(dds::DomainParticipant*, rtps::ParticipantDiscoveryStatus status,
                                const dds::ParticipantBuiltinTopicData& data,
                                bool& ignore) override {
    ignore = false;
    Report(status, data.guid, data.vendor_id);
  }
  void on_data_reader_discovery(dds::DomainParticipant*, rtps::ReaderDiscoveryStatus status,
                                const dds::SubscriptionBuiltinTopicData& data,
                                bool& ignore) override {
    ignore = false;
    using Status = rtps::ReaderDiscoveryStatus;
    ReportEndpoint(status == Status::DISCOVERED_READER || status == Status::CHANGED_QOS_READER,
                   data);
  }
  void on_data_writer_discovery(dds::DomainParticipant*, rtps::WriterDiscoveryStatus status,
                                const dds::PublicationBuiltinTopicData& data,
                                bool& ignore) override {
    ignore = false;
    using Status = rtps::WriterDiscoveryStatus;
    ReportEndpoint(status == Status::DISCOVERED_WRITER || status == Status::CHANGED_QOS_WRITER,
                   data);
  }
#else
  using DomainParticipantListener::on_participant_discovery;
  void on_participant_discovery(dds::DomainParticipant*,
                                rtps::ParticipantDiscoveryInfo&& change) override {
    Report(change.status, change.info.m_guid, change.info.m_VendorId);
  }
  using DomainParticipantListener::on_subscriber_discovery;
  void on_subscriber_discovery(dds::DomainParticipant*,
                               rtps::ReaderDiscoveryInfo&& change) override {
    ReportEndpoint(
        change.status == change.DISCOVERED_READER || change.status == change.CHANGED_QOS_READER,
        change.info);
  }
  using DomainParticipantListener::on_publisher_discovery;
  void on_publisher_discovery(dds::DomainParticipant*,
                              rtps::WriterDiscoveryInfo&& change) override {
    ReportEndpoint(
        change.status == change.DISCOVERED_WRITER || change.status == change.CHANGED_QOS_WRITER,
        change.info);
  }
#endif

 private:
  template <typename Data>
  void ReportEndpoint(bool present, const Data& data) {
#if BELAY_FASTDDS_MAJOR >= 3
    const auto& [guid, topic, type, user_data, partition, reliability, locators] =
        std::tie(data.guid, data.topic_name, data.type_name, data.user_data, data.partition,
                 data.reliability, data.remote_locators);
#else
    const auto& [guid, topic, type, user_data, partition, reliability, locators] =
        std::tie(data.guid(), data.topicName(), data.typeName(), data.m_qos.m_userData,
                 data.m_qos.m_partition, data.m_qos.m_reliability, data.remote_locators());
#endif
    if (!present) return Withdrawn(guid);
    Announced({guid,
               topic.to_string(),
               type.to_string(),
               {user_data.begin(), user_data.end()},
               partition.names(),
               reliability.kind == dds::RELIABLE_RELIABILITY_QOS,
               {locators.unicast.begin(), locators.unicast.end()}});
  }

  template <typename Status, typename VendorId>
  void Report(Status status, const rtps::GUID_t& participant, const VendorId& vendor) {
    if (status == Status::DISCOVERED_PARTICIPANT || status == Status::CHANGED_QOS_PARTICIPANT) {
      Joined(participant, vendor[0] * 256 + vendor[1]);
    } else {
      Left(participant);
    }
  }
};

// A layer over another transport, which passes on what is sent.
class TransportLayer : public transport::ChainingTransport {
 public:
  using ChainingTransport::ChainingTransport;
  using Deadline = std::chrono::steady_clock::time_point;

#if BELAY_FASTDDS_MAJOR * 100 + BELAY_FASTDDS_MINOR >= 304
  bool send(rtps::SenderResource* sender, const std::vector<rtps::NetworkBuffer>& data,
            uint32_t size, rtps::LocatorsIterator* begin, rtps::LocatorsIterator* end,
            const Deadline& deadline) override {
    return send_w_priority(sender, data, size, begin, end, deadline, 0);
  }
  bool send_w_priority(rtps::SenderResource* sender, const std::vector<rtps::NetworkBuffer>& data,
                       uint32_t size, rtps::LocatorsIterator* begin, rtps::LocatorsIterator* end,
                       const Deadline& deadline, int32_t priority) override {
    return sender->send(data, size, begin, end, deadline, priority);
  }
#elif BELAY_FASTDDS_MAJOR >= 3
  bool send(rtps::SenderResource* sender, const std::vector<rtps::NetworkBuffer>& data,
            uint32_t size, rtps::LocatorsIterator* begin, rtps::LocatorsIterator* end,
            const Deadline& deadline) override {
    return sender->send(data, size, begin, end, deadline);
  }
#else
  bool send(rtps::SenderResource* sender, const rtps::octet* data, uint32_t size,
            rtps::LocatorsIterator* begin, rtps::LocatorsIterator* end,
            const Deadline& deadline) override {
    return sender->send(data, size, begin, end, deadline);
  }
#endif

  // Before 2.14.5 and 3.1.3, Fast DDS opens a channel only to the multicast group that several
  // readers share, as Cyclone DDS's do, and aborts when it then addresses one of them alone.
  void select_locators(rtps::LocatorSelector& selector) const override {
    for (rtps::LocatorSelectorEntry* peer : selector.transport_starts()) {
      for (const rtps::Locator_t& address : peer->unicast) {
        if (IsLocatorSupported(address)) peer->multicast.clear();
      }
    }
    ChainingTransport::select_locators(selector);
  }

#if BELAY_FASTDDS_MAJOR == 2 && BELAY_FASTDDS_MINOR < 12
  // A participant with default settings announces only its host's outer addresses, and these
  // versions discard them when confined to loopback. Such a participant listens on loopback too, so
  // it is addressed there.
  bool transform_remote_locator(const rtps::Locator_t& remote,
                                rtps::Locator_t& result) const override {
    if (ChainingTransport::transform_remote_locator(remote, result)) return true;
    result = remote;
    return IsLocatorSupported(remote) && is_local_locator(remote) &&
           rtps::IPLocator::setIPv4(result, 127, 0, 0, 1);
  }
#endif
};

}  // namespace belay
