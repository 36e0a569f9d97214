#pragma once

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "compat.hpp"

namespace belay {

struct Event {
  // Bridge.java has the same numbers.
  enum Kind { kSample, kMatched, kMatchedBlindly, kConfirmed, kUnmatched, kAnnounced, kWithdrawn };

  Kind kind;
  int64_t endpoint;
  int vendor;
  // The remote endpoint and, for a sample, its sequence number.
  rtps::SampleIdentity source;
  rtps::SampleIdentity related;
  Bytes bytes;
  // Whether this is a sample from its writer's history, and the writer offers a newer one.
  bool superseded = false;
};

// Carries events from Fast DDS's threads to a Java thread. Each endpoint has a queue of its own,
// and the queues take turns, so a busy endpoint neither delays another nor pushes its events out.
class Inbox {
 public:
  // The queue of announcements. It goes first, so that an endpoint is known when it is matched.
  static constexpr int64_t kDiscovery = 0;

  void PutNews(Event::Kind kind, int64_t endpoint, const rtps::GUID_t& remote, int vendor,
               Bytes details = {}) {
    Event event{kind, endpoint, vendor, {}, {}, std::move(details)};
    event.source.writer_guid(remote);
    Put(std::move(event), SIZE_MAX);
  }

  // Keeps the last `depth` samples of each sender. Other kinds of event are never dropped.
  void Put(Event event, size_t depth) {
    {
      std::lock_guard lock(mutex_);
      std::deque<Event>& queue = queues_[event.endpoint];
      if (queue.empty()) TakeTurn(event.endpoint);
      auto same_sender = [&](const Event& queued) {
        return queued.kind == Event::kSample &&
               queued.source.writer_guid() == event.source.writer_guid();
      };
      if (queue.size() >= depth) {
        size_t count = std::count_if(queue.begin(), queue.end(), same_sender);
        if (count >= depth) queue.erase(std::find_if(queue.begin(), queue.end(), same_sender));
      }
      queue.push_back(std::move(event));
    }
    changed_.notify_one();
  }

  // Waits for an event. Empty once the inbox is closed.
  std::optional<Event> Take() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return closed_ || !turns_.empty(); });
    if (closed_) return std::nullopt;
    std::deque<Event>& queue = queues_[turns_.front()];
    turns_.pop_front();
    Event event = std::move(queue.front());
    queue.pop_front();
    if (!queue.empty()) TakeTurn(event.endpoint);
    return event;
  }

  void Forget(int64_t endpoint) {
    std::lock_guard lock(mutex_);
    queues_.erase(endpoint);
    turns_.erase(std::remove(turns_.begin(), turns_.end(), endpoint), turns_.end());
  }

  void Close() {
    std::lock_guard lock(mutex_);
    closed_ = true;
    changed_.notify_all();
  }

 private:
  void TakeTurn(int64_t endpoint) {
    turns_.insert(endpoint == kDiscovery ? turns_.begin() : turns_.end(), endpoint);
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::unordered_map<int64_t, std::deque<Event>> queues_;
  // The endpoints whose queues are not empty, each once.
  std::deque<int64_t> turns_;
  bool closed_ = false;
};

}  // namespace belay
