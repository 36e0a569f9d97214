#pragma once

#include <cstdio>
#include <nav2_msgs/action/navigate_through_poses.hpp>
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
    Navigate::Goal goal;
    goal.pose = at(x, y);
    send<Navigate>(client_, "navigate_to_pose", goal);
  }

  void tour(double via_x, double via_y, double x, double y) {
    Tour::Goal goal;
    list(goal.poses, 0) = {at(via_x, via_y), at(x, y)};
    send<Tour>(tour_client_, "navigate_through_poses", goal);
  }

  // As RViz does.
  void point(double x, double y) { pointer_->publish(at(x, y)); }

  void leave() {
    const long long asked = node_.now().nanoseconds();
    client_->async_cancel_all_goals();
    std::printf("asked %lld\n", asked);
  }

 private:
  using Navigate = nav2_msgs::action::NavigateToPose;
  using Tour = nav2_msgs::action::NavigateThroughPoses;
  using Pose = geometry_msgs::msg::PoseStamped;

  static Pose at(double x, double y) {
    Pose pose;
    pose.header.frame_id = "map";
    pose.pose.position.x = x;
    pose.pose.position.y = y;
    return pose;
  }

  template <typename Action>
  void send(typename rclcpp_action::Client<Action>::SharedPtr& client, const char* action,
            const typename Action::Goal& goal) {
    // Not before, since its feedback would be a load on the tests that do not need it.
    if (!client) client = rclcpp_action::create_client<Action>(&node_, action);
    client->wait_for_action_server();

    const int number = ++goals_;
    auto recoveries = std::make_shared<int>(0);
    typename rclcpp_action::Client<Action>::SendGoalOptions options;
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
    client->async_send_goal(goal, options);
    std::printf("asked %lld\n", asked);
  }

  static const char* name(rclcpp_action::ResultCode state) {
    if (state == rclcpp_action::ResultCode::SUCCEEDED) return "SUCCEEDED";
    return state == rclcpp_action::ResultCode::CANCELED ? "CANCELED" : "ABORTED";
  }

  // Humble's result has no code.
  template <typename Result>
  static auto code(const Result& result, int) -> decltype(+result.error_code) {
    return result.error_code;
  }
  template <typename Result>
  static int code(const Result&, long) {
    return 0;
  }

  // From Kilted on, the poses are a field of a message.
  template <typename Goals>
  static auto list(Goals& poses, int) -> decltype((poses.goals)) {
    return poses.goals;
  }
  static std::vector<Pose>& list(std::vector<Pose>& poses, long) { return poses; }

  rclcpp::Node& node_;
  rclcpp_action::Client<Navigate>::SharedPtr client_;
  rclcpp_action::Client<Tour>::SharedPtr tour_client_;
  rclcpp::Publisher<Pose>::SharedPtr pointer_ = node_.create_publisher<Pose>("goal_pose", 1);
  int goals_ = 0;
};
