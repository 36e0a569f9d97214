// Just enough of a ROS 2 node on Fast DDS to speak actions, by default the Fibonacci action /bench.
#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <thread>

#include "compat.hpp"

namespace belay {

using Clock = std::chrono::steady_clock;

// The same clock as Java's System.nanoTime.
inline long long Nanos() { return Clock::now().time_since_epoch().count(); }

struct Channel {
  std::string topic;
  std::string type;
  bool latched = false;
};

inline Channel Request(const std::string& service, const std::string& type,
                       const std::string& action = "bench") {
  return {"rq/" + action + "/_action/" + service + "Request", type + "_Request_"};
}

inline Channel Reply(const std::string& service, const std::string& type,
                     const std::string& action = "bench") {
  return {"rr/" + action + "/_action/" + service + "Reply", type + "_Response_"};
}

inline const std::string kAction = "example_interfaces::action::dds_::Fibonacci";
inline const std::string kGoalType = kAction + "_SendGoal";
inline const std::string kResultType = kAction + "_GetResult";
inline const std::string kCancelType = "action_msgs::srv::dds_::CancelGoal";
inline const Channel kFeedback{"rt/bench/_action/feedback", kAction + "_FeedbackMessage_"};
inline const Channel kStatus{"rt/bench/_action/status", "action_msgs::msg::dds_::GoalStatusArray_",
                             true};

inline const Channel kEmergencyStop{"rt/estop", "std_msgs::msg::dds_::Bool_", true};

// A little-endian CDR sample.
struct Cdr {
  Cdr& Byte(uint8_t value) {
    bytes.push_back(value);
    return *this;
  }
  Cdr& Int(uint32_t value) {
    while (bytes.size() % 4 != 0) Byte(0);
    for (int shift = 0; shift < 32; shift += 8) bytes.push_back(value >> shift);
    return *this;
  }
  Cdr& Id(const Bytes& id) {
    bytes.insert(bytes.end(), id.begin(), id.end());
    return *this;
  }
  Bytes bytes{0, 1, 0, 0};
};

class Node {
 public:
  using Listener = std::function<void(const Bytes&, const dds::SampleInfo&)>;

  Node() {
    dds::DomainParticipantQos qos;
    qos.transport().use_builtin_transports = false;
    auto udp = std::make_shared<transport::UDPv4TransportDescriptor>();
    udp->receiveBufferSize = 2 << 20;
    qos.transport().user_transports.push_back(udp);
    // The nodes of one program have nothing to say to each other.
    auto& ignored = qos.wire_protocol().builtin.discovery_config.ignoreParticipantFlags;
    ignored = std::decay_t<decltype(ignored)>::FILTER_SAME_PROCESS;
    participant_ = dds::DomainParticipantFactory::get_instance()->create_participant(0, qos);
    publisher_ = participant_->create_publisher(dds::PublisherQos());
    subscriber_ = participant_->create_subscriber(dds::SubscriberQos());
  }

  dds::DataWriter* Write(const Channel& channel, bool quick_heartbeat = false) {
    auto qos = Qos<dds::DataWriterQos>(channel);
    if (quick_heartbeat) HeartbeatPeriod(qos) = Duration(0, 50'000'000);
    return publisher_->create_datawriter(Topic(channel), qos);
  }

  dds::DataReader* Read(const Channel& channel, Listener listener) {
    Reader& reader = readers_.emplace_back(std::move(listener));
    return subscriber_->create_datareader(Topic(channel), Qos<dds::DataReaderQos>(channel),
                                          &reader);
  }

  // Says goodbye, so that peers need not wait for a lease.
  void Leave() {
    participant_->delete_contained_entities();
    dds::DomainParticipantFactory::get_instance()->delete_participant(participant_);
  }

 private:
  struct Reader : dds::DataReaderListener {
    explicit Reader(Listener on_sample) : listener(std::move(on_sample)) {}
    void on_data_available(dds::DataReader* reader) override {
      Bytes bytes;
      dds::SampleInfo info;
      while (Ok(reader->take_next_sample(&bytes, &info))) {
        if (info.valid_data) listener(bytes, info);
      }
    }
    Listener listener;
  };

  template <typename EndpointQos>
  static EndpointQos Qos(const Channel& channel) {
    EndpointQos qos;
    qos.reliability().kind = dds::RELIABLE_RELIABILITY_QOS;
    qos.durability().kind =
        channel.latched ? dds::TRANSIENT_LOCAL_DURABILITY_QOS : dds::VOLATILE_DURABILITY_QOS;
    qos.history().depth = channel.latched ? 1 : 10;
    qos.endpoint().history_memory_policy = rtps::PREALLOCATED_WITH_REALLOC_MEMORY_MODE;
    qos.data_sharing().off();
    return qos;
  }

  dds::Topic* Topic(const Channel& channel) {
    participant_->register_type(dds::TypeSupport(new RawType(channel.type)));
    return participant_->create_topic(channel.topic, channel.type, dds::TopicQos());
  }

  dds::DomainParticipant* participant_;
  dds::Publisher* publisher_;
  dds::Subscriber* subscriber_;
  std::list<Reader> readers_;
};

inline void Send(dds::DataWriter* writer, Cdr sample, const rtps::SampleIdentity& related = {}) {
  rtps::WriteParams params;
  params.related_sample_identity(related);
  WriteSample(*writer, sample.bytes, params);
}

}  // namespace belay
