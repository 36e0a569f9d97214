#pragma once

#include <chrono>
#include <cmath>
#include <cstdio>
#include <geometry_msgs/msg/twist.hpp>
#include <nav_msgs/msg/occupancy_grid.hpp>
#include <nav_msgs/msg/odometry.hpp>
#include <rclcpp/rclcpp.hpp>
#include <tf2_msgs/msg/tf_message.hpp>

// A base on a floor with one closed room. It has no watchdog: it keeps the last cmd_vel for ever.
//
// Prints "moving STAMP" or "still STAMP" on each change, with the time at which the command was
// sent, and "pose X Y YAW" when it comes to rest and for every 5 cm or 0.05 rad before that.
class Wheels {
 public:
  explicit Wheels(rclcpp::Node& node)
      : node_(node),
        map_(node.create_publisher<Grid>("map", rclcpp::QoS(1).transient_local())),
        odom_(node.create_publisher<Odometry>("odom", 10)),
        tf_(node.create_publisher<Transforms>("/tf", 100)),
        tf_static_(
            node.create_publisher<Transforms>("/tf_static", rclcpp::QoS(1).transient_local())),
        cmd_vel_(node.create_subscription<Twist>(
            "cmd_vel", 100,
            [this](const Twist& twist, const rclcpp::MessageInfo& info) {
              follow(twist, info.get_rmw_message_info().source_timestamp);
            })),
        timer_(node.create_wall_timer(std::chrono::milliseconds(40), [this] { publish(); })) {
    map_->publish(floor());
    tf_static_->publish(transform("map", "odom", Pose{}));
  }

  // Puts the base back at the origin, at rest.
  void reset() {
    follow(Twist(), node_.now().nanoseconds());
    pose_ = Pose{};
    jammed_ = false;
    print_pose();
    publish();
  }

  void jam() { jammed_ = true; }

 private:
  using Clock = std::chrono::steady_clock;
  using Grid = nav_msgs::msg::OccupancyGrid;
  using Odometry = nav_msgs::msg::Odometry;
  using Transforms = tf2_msgs::msg::TFMessage;
  using Twist = geometry_msgs::msg::Twist;

  struct Pose {
    double x, y, yaw;
  };

  // From -3 to 21 m in x, and from -3 to 3 m in y. The room is the corner behind and left.
  static Grid floor() {
    Grid grid;
    grid.header.frame_id = "map";
    grid.info.resolution = 0.1f;
    grid.info.width = 240;
    grid.info.height = 60;
    grid.info.origin.position.x = -3;
    grid.info.origin.position.y = -3;
    grid.data.assign(grid.info.width * grid.info.height, 0);
    for (int i = 0; i <= 15; i++) {
      grid.data[44 * grid.info.width + i] = 100;
      grid.data[(44 + i) * grid.info.width + 15] = 100;
    }
    return grid;
  }

  static bool moves(const Twist& twist) { return twist.linear.x != 0 || twist.angular.z != 0; }

  Transforms transform(const char* parent, const char* child, const Pose& pose) const {
    Transforms message;
    auto& stamped = message.transforms.emplace_back();
    stamped.header.stamp = node_.now();
    stamped.header.frame_id = parent;
    stamped.child_frame_id = child;
    stamped.transform.translation.x = pose.x;
    stamped.transform.translation.y = pose.y;
    stamped.transform.rotation.z = std::sin(pose.yaw / 2);
    stamped.transform.rotation.w = std::cos(pose.yaw / 2);
    return message;
  }

  void follow(const Twist& twist, long long sent) {
    advance();
    if (moves(twist) != moves(twist_)) {
      print_pose();
      std::printf("%s %lld\n", moves(twist) ? "moving" : "still", sent);
    }
    twist_ = twist;
  }

  void advance() {
    const auto now = Clock::now();
    const double seconds = jammed_ ? 0 : std::chrono::duration<double>(now - advanced_).count();
    advanced_ = now;
    pose_.x += twist_.linear.x * std::cos(pose_.yaw) * seconds;
    pose_.y += twist_.linear.x * std::sin(pose_.yaw) * seconds;
    pose_.yaw += twist_.angular.z * seconds;
    if (std::hypot(pose_.x - printed_.x, pose_.y - printed_.y, pose_.yaw - printed_.yaw) > 0.05) {
      print_pose();
    }
  }

  void print_pose() {
    printed_ = pose_;
    std::printf("pose %.3f %.3f %.3f\n", pose_.x, pose_.y, pose_.yaw);
  }

  void publish() {
    advance();
    const Transforms transforms = transform("odom", "base_link", pose_);
    tf_->publish(transforms);

    const auto& stamped = transforms.transforms.front();
    Odometry odometry;
    odometry.header = stamped.header;
    odometry.child_frame_id = stamped.child_frame_id;
    odometry.pose.pose.position.x = pose_.x;
    odometry.pose.pose.position.y = pose_.y;
    odometry.pose.pose.orientation = stamped.transform.rotation;
    odometry.twist.twist = twist_;
    odom_->publish(odometry);
  }

  rclcpp::Node& node_;
  Twist twist_;
  Pose pose_{};
  Pose printed_{};
  bool jammed_ = false;
  Clock::time_point advanced_ = Clock::now();
  rclcpp::Publisher<Grid>::SharedPtr map_;
  rclcpp::Publisher<Odometry>::SharedPtr odom_;
  rclcpp::Publisher<Transforms>::SharedPtr tf_;
  rclcpp::Publisher<Transforms>::SharedPtr tf_static_;
  rclcpp::Subscription<Twist>::SharedPtr cmd_vel_;
  rclcpp::TimerBase::SharedPtr timer_;
};
