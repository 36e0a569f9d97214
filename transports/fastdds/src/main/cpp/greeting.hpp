#pragma once

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "compat.hpp"

namespace belay {

// Sends a packet to a Cyclone DDS endpoint in the name of one of ours, so that the peer answers if
// it knows our endpoint. Fast DDS sends such a packet only at the match, which is often too early,
// and has no call to send it again. The packet offers and acknowledges no sample, so it contradicts
// no real one.
inline void Greet(const rtps::GUID_t& ours, const Announcement& theirs) {
  Bytes packet = {'R', 'T', 'P', 'S', 2, 2, 0x01, 0x0f};
  auto append = [&](const auto& bytes) {
    packet.insert(packet.end(), std::begin(bytes), std::end(bytes));
  };
  append(ours.guidPrefix.value);
  append(Bytes{0x0e, 1, 12, 0});  // INFO_DST, little-endian, and its length.
  append(theirs.guid.guidPrefix.value);
  if (theirs.IsReader()) {
    append(Bytes{0x07, 1, 28, 0});  // HEARTBEAT, likewise.
    append(theirs.guid.entityId.value);
    append(ours.entityId.value);
    append(Bytes{0, 0, 0, 0, 1, 0, 0, 0});  // The first sample is 1,
    append(Bytes(8, 0));                    // the last is 0,
    append(Bytes{1, 0, 0, 0});              // and the count is 1.
  } else {
    append(Bytes{0x06, 1, 24, 0});  // ACKNACK, likewise.
    append(ours.entityId.value);
    append(theirs.guid.entityId.value);
    append(Bytes{0, 0, 0, 0, 1, 0, 0, 0});  // It expects sample 1,
    append(Bytes(8, 0));                    // misses none, and has the count 0.
  }

  int udp = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (udp < 0) return;
  for (const rtps::Locator_t& address : theirs.addresses) {
    const rtps::octet* ip = rtps::IPLocator::getIPv4(address);
    sockaddr_in to{};
    to.sin_family = AF_INET;
    to.sin_port = htons(address.port);
    std::memcpy(&to.sin_addr, ip, sizeof to.sin_addr);
    // A failed send is treated like a lost packet: the greeting is repeated later.
    sendto(udp, packet.data(), packet.size(), 0, reinterpret_cast<sockaddr*>(&to), sizeof to);
  }
  close(udp);
}

}  // namespace belay
