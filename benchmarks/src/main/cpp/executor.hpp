// Does a server's work on one thread, as rclcpp's executor would, so that it delays no arrival.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>

#include "node.hpp"

namespace belay {

// A request to one of an action's services.
struct Call {
  Bytes id;
  rtps::SampleIdentity caller;
  long long arrival;
  // In a Fibonacci goal, the order.
  int32_t number = 0;
};

class Executor {
 public:
  void Serve(Node& node, const Channel& channel, std::function<void(const Call&)> handler) {
    node.Read(channel, [this, handler](const Bytes& bytes, const dds::SampleInfo& info) {
      long long arrival = Nanos();
      Call call{Bytes(bytes.begin() + 4, bytes.begin() + 20), info.sample_identity, arrival};
      if (bytes.size() >= 24) std::memcpy(&call.number, bytes.data() + 20, 4);
      call.caller.writer_guid(info.related_sample_identity.writer_guid());
      At(Clock::now(), [handler, call] { handler(call); });
    });
  }

  void At(Clock::time_point time, std::function<void()> work) {
    std::lock_guard lock(mutex_);
    work_.emplace(time, std::move(work));
    more_work_.notify_one();
  }

  [[noreturn]] void Run() {
    std::unique_lock lock(mutex_);
    while (true) {
      if (work_.empty()) {
        more_work_.wait(lock);
      } else if (Clock::time_point due = work_.begin()->first; due > Clock::now()) {
        more_work_.wait_until(lock, due);
      } else {
        auto work = work_.extract(work_.begin());
        lock.unlock();
        work.mapped()();
        lock.lock();
      }
    }
  }

 private:
  std::mutex mutex_;
  std::condition_variable more_work_;
  std::multimap<Clock::time_point, std::function<void()>> work_;
};

}  // namespace belay
