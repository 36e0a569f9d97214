#pragma once

#include <cmath>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <map>
#include <rclcpp/rclcpp.hpp>
#include <sensor_msgs/msg/joint_state.hpp>
#include <std_msgs/msg/string.hpp>
#include <string>

// Describes an arm to those who drive it, and follows joint_states.
//
// Prints "joint STAMP NAME POSITION EFFORT" on each change, with the time at which the state was
// sent, and "sampled STAMP" four times a second, so that silence is not taken for rest.
class Joints {
 public:
  explicit Joints(rclcpp::Node& node) : node_(node) {}

  // Publishes the text of a file, latched, and starts to follow the joints.
  void describe(const std::string& topic, const std::string& file) {
    std::ifstream stream(file);
    Text text;
    text.data.assign(std::istreambuf_iterator<char>(stream), {});
    descriptions_[topic] = node_.create_publisher<Text>(topic, rclcpp::QoS(1).transient_local());
    descriptions_[topic]->publish(text);
    if (!states_) {
      states_ = node_.create_subscription<State>(
          "joint_states", 100, [this](const State& state, const rclcpp::MessageInfo& info) {
            compare(state, info.get_rmw_message_info().source_timestamp);
          });
    }
  }

 private:
  using State = sensor_msgs::msg::JointState;
  using Text = std_msgs::msg::String;

  struct Reading {
    double position, effort;
  };

  void compare(const State& state, long long sent) {
    for (size_t i = 0; i < state.name.size(); i++) {
      const bool has_effort = i < state.effort.size() && !std::isnan(state.effort[i]);
      const Reading now{state.position.at(i), has_effort ? state.effort[i] : 0};
      const auto [printed, is_new] = printed_.try_emplace(state.name[i], now);
      if (is_new || std::abs(now.position - printed->second.position) > 1e-6 ||
          std::abs(now.effort - printed->second.effort) > 1e-6) {
        printed->second = now;
        std::printf("joint %lld %s %.7f %.7f\n", sent, state.name[i].c_str(), now.position,
                    now.effort);
      }
    }
    if (sent - sampled_ > 250'000'000) {
      sampled_ = sent;
      std::printf("sampled %lld\n", sent);
    }
  }

  rclcpp::Node& node_;
  std::map<std::string, rclcpp::Publisher<Text>::SharedPtr> descriptions_;
  rclcpp::Subscription<State>::SharedPtr states_;
  std::map<std::string, Reading> printed_;
  long long sampled_ = 0;
};
