#pragma once

#include <chrono>
#include <map>
#include <rclcpp/rclcpp.hpp>
#include <rosgraph_msgs/msg/clock.hpp>
#include <set>
#include <std_msgs/msg/empty.hpp>
#include <string>
#include <utility>

// What only the tests' trees listen to: cue/go and cue/halt, and a /clock that starts at zero.
class Cues {
 public:
  explicit Cues(rclcpp::Node& node)
      : node_(node),
        clock_(node.create_publisher<rosgraph_msgs::msg::Clock>("/clock", 1)),
        timer_(node.create_wall_timer(std::chrono::milliseconds(40), [this] { publish(); })) {
    advertise("go");
    advertise("halt");
  }

  // A cue is repeated until reset(), so that a subscriber that is matched late still gets it.
  void give(const std::string& name) {
    given_.insert(name);
    publish();
  }

  // Cyclone DDS keeps a message that a killed subscriber has not acknowledged, and would hand it to
  // the next test's. A new publisher has none.
  void reset() {
    for (const auto& name : std::exchange(given_, {})) {
      advertise(name);
    }
  }

 private:
  void advertise(const std::string& name) {
    topics_[name] = node_.create_publisher<std_msgs::msg::Empty>("cue/" + name, 1);
  }

  void publish() {
    for (const auto& name : given_) {
      topics_.at(name)->publish(std_msgs::msg::Empty());
    }
    rosgraph_msgs::msg::Clock time;
    time.clock =
        rclcpp::Time(std::chrono::nanoseconds(std::chrono::steady_clock::now() - start_).count());
    clock_->publish(time);
  }

  rclcpp::Node& node_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::set<std::string> given_;
  std::map<std::string, rclcpp::Publisher<std_msgs::msg::Empty>::SharedPtr> topics_;
  rclcpp::Publisher<rosgraph_msgs::msg::Clock>::SharedPtr clock_;
  rclcpp::TimerBase::SharedPtr timer_;
};
