#pragma once

#include <sys/resource.h>

#include <chrono>
#include <thread>

#include "submessages.hpp"

namespace belay {

// Lets a flood of small messages collect in the socket, so that one wake serves many. Most of a
// small message's cost is waking two threads whose caches have gone cold. For one receiving thread.
class Gathering {
 public:
  // Call it before a packet is handled. It waits only in a flood, and never while packets are
  // queued.
  void Before(uint8_t* packet, size_t size, std::chrono::milliseconds pause) {
    auto now = std::chrono::steady_clock::now();
    if (now - window_start_ >= kWindow) {
      flooded_ = small_ >= kFlood && now - window_start_ < 2 * kWindow && bytes_ <= kMostBytes;
      window_start_ = now;
      small_ = bytes_ = 0;
    }
    bytes_ += size;
    if (size > kSmall || !CarriesMessage(packet, size)) return;
    small_++;
    if (flooded_ && Sleeps() != sleeps_) std::this_thread::sleep_for(pause);
  }

  // Call it after each packet.
  void After() {
    if (flooded_) sleeps_ = Sleeps();
  }

 private:
  static constexpr std::chrono::milliseconds kWindow{100};
  static constexpr size_t kSmall = 1024;
  // 2,000 a second.
  static constexpr size_t kFlood = 200;
  // 5 MB a second. More could overflow a socket of Linux's default size during a pause.
  static constexpr size_t kMostBytes = 500'000;

  static bool CarriesMessage(uint8_t* packet, size_t size) {
    bool found = false;
    ForEachSubmessage(packet, size, [&](const Submessage& part) {
      found |= part.id() == Submessage::kData && part.endpoints() != nullptr &&
               part.endpoints()[7] == Submessage::kUserWriterWithoutKey;
    });
    return found;
  }

  // Between two packets, this grows only if the socket was empty.
  static long Sleeps() {
    rusage usage{};
    getrusage(RUSAGE_THREAD, &usage);
    return usage.ru_nvcsw;
  }

  std::chrono::steady_clock::time_point window_start_;
  size_t small_ = 0;
  size_t bytes_ = 0;
  bool flooded_ = false;
  long sleeps_ = 0;
};

}  // namespace belay
