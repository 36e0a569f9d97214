#pragma once

#include <cstdio>
#include <nav2_msgs/action/navigate_to_pose.hpp>
#include <rclcpp/rclcpp.hpp>
#include <rclcpp_action/rclcpp_action.hpp>

// A client of the navigator. It numbers its goals from 1.
//
// Prints "asked STAMP" as it sends a goal or a cancel, and for each goal at its end
// "result NUMBER STATE ERROR_CODE RECOVERIES", with the recoveries of its last feedback.
class Passenger {
 public:
  explicit Passenger(rclcpp::Node& node) : node_(node) {}

  void go(double x, double y) {
    // Not before, since its feedback would be a load on the tests that do not need it.
    if (!client_) client_ = rclcpp_action::create_client<Navigate>(&node_, "navigate_to_pose");
    client_->wait_for_action_server();
    Navigate::Goal goal;
    goal.pose.header.frame_id = "map";
    goal.pose.pose.position.x = x;
    goal.pose.pose.position.y = y;

    const int number = ++goals_;
    auto recoveries = std::make_shared<int>(0);
    Client::SendGoalOptions options;
    options.goal_response_callback = [number](auto handle) {
      if (!handle) std::printf("result %d REJECTED 0 0\n", number);
    };
    options.feedback_callback = [recoveries](auto, auto feedback) {
      *recoveries = feedback->number_of_recoveries;
    };
    options.result_callback = [number, recoveries](const auto& end) {
      std::printf("result %d %s %d %d\n", number, name(end.code), code(*end.result, 0),
                  *recoveries);
    };
    const long long asked = node_.now().nanoseconds();
    client_->async_send_goal(goal, options);
    std::printf("asked %lld\n", asked);
  }

  void leave() {
    const long long asked = node_.now().nanoseconds();
    client_->async_cancel_all_goals();
    std::printf("asked %lld\n", asked);
  }

 private:
  using Navigate = nav2_msgs::action::NavigateToPose;
  using Client = rclcpp_action::Client<Navigate>;

  static const char* name(rclcpp_action::ResultCode state) {
    if (state == rclcpp_action::ResultCode::SUCCEEDED) return "SUCCEEDED";
    return state == rclcpp_action::ResultCode::CANCELED ? "CANCELED" : "ABORTED";
  }

  // Humble's result has no code.
  template <typename Result>
  static auto code(const Result& result, int) -> decltype(+result.error_code) {
    return result.error_code;
  }
  static int code(const Navigate::Result&, long) { return 0; }

  rclcpp::Node& node_;
  Client::SharedPtr client_;
  int goals_ = 0;
};
