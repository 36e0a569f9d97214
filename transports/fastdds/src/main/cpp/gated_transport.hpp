#pragma once

#include <future>

#include "compat.hpp"

namespace belay {

// Holds back what arrives until the participant is ready. Fast DDS announces a participant just
// before it starts to listen, and drops the answers that come in between. Peers answer only once,
// so on a busy host one start in ten would wait up to 3 s for their next periodic announcement.
class GatedTransport : public TransportLayer {
 public:
  struct Descriptor : transport::ChainingTransportDescriptor {
    Descriptor(std::shared_ptr<transport::TransportDescriptorInterface> inner,
               std::shared_future<void> ready)
        : ChainingTransportDescriptor(std::move(inner)), ready(std::move(ready)) {}

    transport::TransportInterface* create_transport() const override {
      return new GatedTransport(*this);
    }

    std::shared_future<void> ready;
  };

  explicit GatedTransport(const Descriptor& descriptor)
      : TransportLayer(descriptor), descriptor_(descriptor) {}

  transport::TransportDescriptorInterface* get_configuration() override { return &descriptor_; }

  void receive(transport::TransportReceiverInterface* receiver, const rtps::octet* data,
               uint32_t size, const rtps::Locator_t& local,
               const rtps::Locator_t& remote) override {
    descriptor_.ready.wait_until(latest_);
    receiver->OnDataReceived(data, size, local, remote);
  }

 private:
  Descriptor descriptor_;
  // A participant that fails to start waits for the receiving threads, and never opens the gate.
  const Deadline latest_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
};

}  // namespace belay
