#pragma once

#include <chrono>
#include <map>
#include <rclcpp/rclcpp.hpp>
#include <rosgraph_msgs/msg/clock.hpp>
#include <set>
#include <std_msgs/msg/empty.hpp>
#include <string>

// What only the tests' trees listen to: cue/go and cue/halt, and a /clock that starts at zero.
class Cues {
 public:
  explicit Cues(rclcpp::Node& node)
      : clock_(node.create_publisher<rosgraph_msgs::msg::Clock>("/clock", 1)),
        timer_(node.create_wall_timer(std::chrono::milliseconds(40), [this] { publish(); })) {
    for (const std::string name : {"go", "halt"}) {
      topics_[name] = node.create_publisher<std_msgs::msg::Empty>("cue/" + name, 1);
    }
  }

  // A cue is repeated until reset(), so that a subscriber that is matched late still gets it.
  void give(const std::string& name) {
    given_.insert(name);
    publish();
  }

  void reset() { given_.clear(); }

 private:
  void publish() {
    for (const auto& name : given_) {
      topics_.at(name)->publish(std_msgs::msg::Empty());
    }
    rosgraph_msgs::msg::Clock time;
    time.clock =
        rclcpp::Time(std::chrono::nanoseconds(std::chrono::steady_clock::now() - start_).count());
    clock_->publish(time);
  }

  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::set<std::string> given_;
  std::map<std::string, rclcpp::Publisher<std_msgs::msg::Empty>::SharedPtr> topics_;
  rclcpp::Publisher<rosgraph_msgs::msg::Clock>::SharedPtr clock_;
  rclcpp::TimerBase::SharedPtr timer_;
};
