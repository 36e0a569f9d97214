#pragma once

#include <functional>

#include "compat.hpp"

namespace belay {

// Sees each arriving packet, on the receiving thread, before Fast DDS does.
using PacketWatcher = std::function<void(const uint8_t* packet, size_t size)>;

class WatchedTransport : public TransportLayer {
 public:
  struct Descriptor : transport::ChainingTransportDescriptor {
    Descriptor(std::shared_ptr<transport::TransportDescriptorInterface> inner,
               PacketWatcher watcher)
        : ChainingTransportDescriptor(std::move(inner)), watcher(std::move(watcher)) {}

    transport::TransportInterface* create_transport() const override {
      return new WatchedTransport(*this);
    }

    PacketWatcher watcher;
  };

  explicit WatchedTransport(const Descriptor& descriptor)
      : TransportLayer(descriptor), descriptor_(descriptor) {}

  transport::TransportDescriptorInterface* get_configuration() override { return &descriptor_; }

  void receive(transport::TransportReceiverInterface* receiver, const rtps::octet* data,
               uint32_t size, const rtps::Locator_t& local,
               const rtps::Locator_t& remote) override {
    descriptor_.watcher(data, size);
    receiver->OnDataReceived(data, size, local, remote);
  }

 private:
  Descriptor descriptor_;
};

}  // namespace belay
