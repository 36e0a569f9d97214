#pragma once

#include <algorithm>
#include <atomic>
#include <functional>

#include "compat.hpp"
#include "gathering.hpp"

namespace belay {

// Sees each arriving packet, on the receiving thread, before Fast DDS does. It may change the
// packet.
using PacketWatcher = std::function<void(uint8_t* packet, size_t size)>;

class WatchedTransport : public TransportLayer {
 public:
  struct Descriptor : transport::ChainingTransportDescriptor {
    Descriptor(std::shared_ptr<transport::TransportDescriptorInterface> inner,
               PacketWatcher watcher, std::chrono::milliseconds gather)
        : ChainingTransportDescriptor(std::move(inner)),
          watcher(std::move(watcher)),
          gather(gather) {}

    transport::TransportInterface* create_transport() const override {
      return new WatchedTransport(*this);
    }

    PacketWatcher watcher;
    // How long a flood of messages may collect; 0 for not at all.
    std::chrono::milliseconds gather;
    // The most unicast ports that were tried in vain, one after another. Copies share it.
    std::shared_ptr<std::atomic<uint32_t>> longest_port_search =
        std::make_shared<std::atomic<uint32_t>>(0);
  };

  explicit WatchedTransport(const Descriptor& descriptor)
      : TransportLayer(descriptor), descriptor_(descriptor) {}

  transport::TransportDescriptorInterface* get_configuration() override { return &descriptor_; }

  bool OpenInputChannel(const rtps::Locator_t& locator,
                        transport::TransportReceiverInterface* receiver, uint32_t size) override {
    bool opened = TransportLayer::OpenInputChannel(locator, receiver, size);
    if (!rtps::IPLocator::isMulticast(locator)) {
      ports_in_use_ = opened ? 0 : ports_in_use_ + 1;
      *descriptor_.longest_port_search =
          std::max(descriptor_.longest_port_search->load(), ports_in_use_);
    }
    return opened;
  }

  void receive(transport::TransportReceiverInterface* receiver, const rtps::octet* data,
               uint32_t size, const rtps::Locator_t& local,
               const rtps::Locator_t& remote) override {
    // This is the UDP transport's own buffer.
    auto* packet = const_cast<rtps::octet*>(data);
    thread_local Gathering gathering;
    if (descriptor_.gather.count() > 0) gathering.Before(packet, size, descriptor_.gather);
    descriptor_.watcher(packet, size);
    receiver->OnDataReceived(data, size, local, remote);
    gathering.After();
  }

 private:
  Descriptor descriptor_;
  uint32_t ports_in_use_ = 0;
};

}  // namespace belay
