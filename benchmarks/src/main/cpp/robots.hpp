// The robots of the fleet benchmark, in the namespaces /robot0, /robot1 and so on. Each has the
// action servers of Nav2 that a NavigateToPose involves, in Humble's layouts. A navigation never
// arrives: it gives feedback, and replaces its FollowPath goal once a second. When the last one has
// been cancelled, the program prints when the first goal and the last cancel arrived.
#pragma once

#include <algorithm>
#include <cstdio>
#include <deque>
#include <random>
#include <utility>

#include "executor.hpp"

namespace belay {

class Robots {
 public:
  Robots(int count, int feedback_hertz)
      : feedback_period_(std::chrono::microseconds(1'000'000 / feedback_hertz)) {
    for (int i = 0; i < count; i++) {
      if (i % kRobotsInAParticipant == 0) nodes_.emplace_back();
      Robot& robot = robots_.emplace_back();
      std::string in = "robot" + std::to_string(i) + "/";
      robot.phase = std::chrono::microseconds(1'000'000 * i / count + 137 * i);
      ServeNavigation(robot, in + "navigate_to_pose");
      ServeCancels(robot, robot.controller, in + "follow_path");
      for (const char* idle :
           {"navigate_through_poses", "spin", "backup", "drive_on_heading", "assisted_teleop"}) {
        ServeCancels(robot, robot.others.emplace_back(), in + idle);
      }
    }
  }

  [[noreturn]] void Run() { executor_.Run(); }

 private:
  enum State : uint8_t { kUnknown = 0, kExecuting = 2, kCanceling = 3, kCanceled = 5, kAborted };

  struct Action {
    dds::DataWriter* goal_replies;
    dds::DataWriter* cancel_replies;
    dds::DataWriter* result_replies;
    dds::DataWriter* feedback;
    dds::DataWriter* status;
    // The newest is last, and only it can be live.
    std::deque<std::pair<Bytes, State>> goals;
    std::vector<rtps::SampleIdentity> result_calls;

    bool Executes(const Bytes& id) const {
      return !goals.empty() && goals.back() == std::pair(id, kExecuting);
    }
  };

  struct Robot {
    Action navigator;
    Action controller;
    std::list<Action> others;
    // Real robots are not in step, and messages that come together cost less.
    Clock::duration phase;
  };

  // Fast DDS searches all a participant's writers for each acknowledgement, and each participant
  // must discover the whole fleet. With far more or far fewer, the robots would need both cores.
  static constexpr int kRobotsInAParticipant = 10;
  // Jazzy's servers list a goal for 10 s after its end.
  static constexpr size_t kListed = 10;
  static constexpr std::chrono::milliseconds kStopping{50};

  dds::DataWriter* Offer(Robot& robot, Action& action, const std::string& name,
                         const std::string& service, const std::string& type,
                         void (Robots::*handler)(Robot&, Action&, const Call&)) {
    auto* replies = nodes_.back().Write(Reply(service, type, name));
    executor_.Serve(nodes_.back(), Request(service, type, name),
                    [this, handler, &robot, &action](const Call& call) {
                      (this->*handler)(robot, action, call);
                    });
    return replies;
  }

  // All that Belay uses of an inner action. The rest would take long to make in one participant.
  void ServeCancels(Robot& robot, Action& action, const std::string& name) {
    action.cancel_replies =
        Offer(robot, action, name, "cancel_goal", kCancelType, &Robots::OnCancel);
    action.status = nodes_.back().Write({"rt/" + name + "/_action/status", kStatus.type, true});
  }

  void ServeNavigation(Robot& robot, const std::string& name) {
    const std::string type = "nav2_msgs::action::dds_::NavigateToPose";
    Action& action = robot.navigator;
    ServeCancels(robot, action, name);
    action.goal_replies =
        Offer(robot, action, name, "send_goal", type + "_SendGoal", &Robots::OnGoal);
    action.result_replies =
        Offer(robot, action, name, "get_result", type + "_GetResult", &Robots::OnResult);
    action.feedback =
        nodes_.back().Write({"rt/" + name + "/_action/feedback", type + "_FeedbackMessage_"});
  }

  void OnGoal(Robot& robot, Action& action, const Call& call) {
    if (live_++ == 0) round_start_ = call.arrival;
    Send(action.goal_replies, Cdr().Int(1).Int(0).Int(0), call.caller);
    Begin(action, call.id);
    Begin(robot.controller, FreshId());
    Repeat(robot, call.id, feedback_period_, [&robot, id = call.id] {
      // A stamped pose in the frame "map", and 24 bytes of progress.
      Cdr feedback = Cdr().Id(id).Int(0).Int(0).Int(4).Id({'m', 'a', 'p', 0});
      for (int word = 0; word < 20; word++) feedback.Int(0);
      Send(robot.navigator.feedback, feedback);
    });
    Repeat(robot, call.id, std::chrono::seconds(1), [this, &robot] {
      robot.controller.goals.back().second = kAborted;
      Begin(robot.controller, FreshId());
    });
  }

  // For as long as the navigation executes.
  void Repeat(Robot& robot, const Bytes& id, Clock::duration period, std::function<void()> work) {
    Clock::duration now = Clock::now().time_since_epoch();
    executor_.At(Clock::time_point(now + period - (now - robot.phase) % period),
                 [this, &robot, id, period, work] {
                   if (!robot.navigator.Executes(id)) return;
                   work();
                   Repeat(robot, id, period, work);
                 });
  }

  void OnCancel(Robot& robot, Action& action, const Call& call) {
    if (!action.Executes(call.id)) {
      Send(action.cancel_replies, Cdr().Int(StateOf(action, call.id) == kUnknown ? 2 : 3).Int(0),
           call.caller);
      return;
    }
    Send(action.cancel_replies, Cdr().Int(0).Int(1).Id(call.id).Int(0).Int(0), call.caller);
    Enter(action, kCanceling);
    if (&action != &robot.navigator) return;
    last_cancel_ = std::max(last_cancel_, call.arrival);
    executor_.At(Clock::now() + kStopping, [this, &robot] { End(robot); });
  }

  void End(Robot& robot) {
    Enter(robot.controller, kCanceled);
    for (const auto& caller : std::exchange(robot.navigator.result_calls, {})) {
      Send(robot.navigator.result_replies, Cdr().Int(kCanceled).Int(0), caller);
    }
    Enter(robot.navigator, kCanceled);
    if (--live_ == 0) {
      std::printf("round %lld %lld\n", round_start_, last_cancel_);
      std::fflush(stdout);
    }
  }

  void OnResult(Robot&, Action& action, const Call& call) {
    State state = StateOf(action, call.id);
    if (state == kExecuting || state == kCanceling) {
      action.result_calls.push_back(call.caller);
    } else {
      Send(action.result_replies, Cdr().Int(state).Int(0), call.caller);
    }
  }

  static State StateOf(const Action& action, const Bytes& id) {
    for (const auto& [known, state] : action.goals) {
      if (known == id) return state;
    }
    return kUnknown;
  }

  static void Begin(Action& action, const Bytes& id) {
    action.goals.emplace_back(id, kUnknown);
    if (action.goals.size() > kListed) action.goals.pop_front();
    Enter(action, kExecuting);
  }

  static void Enter(Action& action, State next) {
    action.goals.back().second = next;
    Cdr status;
    status.Int(action.goals.size());
    for (const auto& [id, state] : action.goals) status.Id(id).Int(0).Int(0).Byte(state);
    Send(action.status, status);
  }

  Bytes FreshId() {
    Bytes id(16);
    std::generate(id.begin(), id.end(), std::ref(random_));
    return id;
  }

  const Clock::duration feedback_period_;
  std::mt19937 random_;
  Executor executor_;
  std::list<Node> nodes_;
  std::list<Robot> robots_;
  int live_ = 0;
  long long round_start_ = 0;
  long long last_cancel_ = 0;
};

}  // namespace belay
