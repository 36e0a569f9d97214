// The action server of the halt benchmark. A goal's order is the milliseconds that it needs to
// stop. When its last goal has ended, it prints when the first goal and the last goal's first
// cancel arrived.
#pragma once

#include <algorithm>
#include <cstdio>
#include <map>
#include <random>

#include "executor.hpp"

namespace belay {

class Server {
 public:
  enum class Mode {
    kPlain,
    kFeedback,
    // A goal's order is the milliseconds until an emergency stop, whose time is printed in place of
    // the goal's. The stop is released when the goal has ended.
    kEmergencyStop,
    // Say 10 or 100 times a second that there is no emergency.
    kClearAt10Hz,
    kClearAt100Hz
  };

  explicit Server(Mode mode) : mode_(mode) {
    if (mode != Mode::kPlain && mode != Mode::kFeedback) {
      emergency_stop_ = node_.Write(kEmergencyStop);
      SayAllClear(Clock::now());
    }
    Serve(Request("send_goal", kGoalType), &Server::OnGoal);
    Serve(Request("cancel_goal", kCancelType), &Server::OnCancel);
    Serve(Request("get_result", kResultType), &Server::OnResult);
  }

  [[noreturn]] void Run() { executor_.Run(); }

 private:
  enum State : uint32_t { kUnknown = 0, kExecuting = 2, kCanceling = 3, kCanceled = 5 };

  struct Goal {
    State state = kExecuting;
    std::chrono::milliseconds stop_time{};
    std::vector<rtps::SampleIdentity> result_calls;
  };

  void Serve(const Channel& channel, void (Server::*handler)(const Call&)) {
    executor_.Serve(node_, channel, [this, handler](const Call& call) { (this->*handler)(call); });
  }

  void OnGoal(const Call& call) {
    if (live_++ == 0) {
      goals_.clear();
      round_start_ = call.arrival;
    }
    std::chrono::milliseconds order(call.number);
    goals_[call.id].stop_time = mode_ == Mode::kEmergencyStop ? order.zero() : order;
    Send(goal_replies_, Cdr().Int(1).Int(0).Int(0), call.caller);
    PublishStatus();
    if (mode_ == Mode::kFeedback) GiveFeedback(call.id, Clock::now());
    if (mode_ == Mode::kEmergencyStop) {
      // Up to half as long again, so that it falls anywhere between two ticks.
      std::chrono::microseconds jitter(random_() % (500 * call.number));
      executor_.At(Clock::now() + order + jitter, [this] {
        round_start_ = Nanos();
        Send(emergency_stop_, Cdr().Int(1));
      });
    }
  }

  void SayAllClear(Clock::time_point time) {
    Send(emergency_stop_, Cdr().Int(0));
    time += std::chrono::milliseconds(mode_ == Mode::kClearAt10Hz ? 100 : 10);
    if (mode_ != Mode::kEmergencyStop) executor_.At(time, [this, time] { SayAllClear(time); });
  }

  void GiveFeedback(const Bytes& id, Clock::time_point time) {
    if (auto goal = goals_.find(id); goal != goals_.end() && goal->second.state == kExecuting) {
      Send(feedback_, Cdr().Id(id).Int(1).Int(0));
      time += std::chrono::milliseconds(1);
      executor_.At(time, [this, id, time] { GiveFeedback(id, time); });
    }
  }

  void OnCancel(const Call& call) {
    auto goal = goals_.find(call.id);
    if (goal == goals_.end() || goal->second.state != kExecuting) {
      Send(cancel_replies_, Cdr().Int(goal == goals_.end() ? 2 : 3).Int(0), call.caller);
      return;
    }
    last_cancel_ = call.arrival;
    goal->second.state = kCanceling;
    Send(cancel_replies_, Cdr().Int(0).Int(1).Id(call.id).Int(0).Int(0), call.caller);
    PublishStatus();
    executor_.At(Clock::now() + goal->second.stop_time,
                 [this, id = call.id] { End(goals_.at(id)); });
  }

  void End(Goal& goal) {
    goal.state = kCanceled;
    for (const auto& caller : goal.result_calls) {
      Send(result_replies_, Cdr().Int(kCanceled).Int(0), caller);
    }
    PublishStatus();
    if (--live_ == 0) {
      std::printf("round %lld %lld\n", round_start_, last_cancel_);
      std::fflush(stdout);
      if (mode_ == Mode::kEmergencyStop) SayAllClear(Clock::now());
    }
  }

  void OnResult(const Call& call) {
    auto goal = goals_.find(call.id);
    if (goal != goals_.end() && goal->second.state != kCanceled) {
      goal->second.result_calls.push_back(call.caller);
    } else {
      State state = goal == goals_.end() ? kUnknown : kCanceled;
      Send(result_replies_, Cdr().Int(state).Int(0), call.caller);
    }
  }

  void PublishStatus() {
    Cdr status;
    status.Int(goals_.size());
    for (const auto& [id, goal] : goals_) status.Id(id).Int(0).Int(0).Byte(goal.state);
    Send(status_, status);
  }

  const Mode mode_;
  std::minstd_rand random_;
  Executor executor_;
  Node node_;
  dds::DataWriter* goal_replies_ = node_.Write(Reply("send_goal", kGoalType));
  dds::DataWriter* cancel_replies_ = node_.Write(Reply("cancel_goal", kCancelType));
  dds::DataWriter* result_replies_ = node_.Write(Reply("get_result", kResultType));
  dds::DataWriter* feedback_ = node_.Write(kFeedback);
  dds::DataWriter* status_ = node_.Write(kStatus);
  dds::DataWriter* emergency_stop_ = nullptr;
  std::map<Bytes, Goal> goals_;
  int live_ = 0;
  long long round_start_ = 0;
  long long last_cancel_ = 0;
};

}  // namespace belay
