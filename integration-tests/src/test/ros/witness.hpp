#pragma once

#include <action_msgs/msg/goal_status_array.hpp>
#include <action_msgs/srv/cancel_goal.hpp>
#include <array>
#include <cstdio>
#include <map>
#include <memory>
#include <rclcpp/rclcpp.hpp>
#include <string>
#include <utility>

// Follows one action's status topic.
//
// Prints "goal STAMP ACTION ID STATE" on each change, with the time at which the server sent it.
// A live goal that leaves the list is GONE.
class Witness {
 public:
  Witness(rclcpp::Node& node, const std::string& action)
      : action_(action),
        cancel_(node.create_client<Cancel>(action + "/_action/cancel_goal")),
        status_(node.create_subscription<Statuses>(
            action + "/_action/status", rclcpp::QoS(100).transient_local(),
            [this](const Statuses& statuses, const rclcpp::MessageInfo& info) {
              compare(statuses, info.get_rmw_message_info().source_timestamp);
            })) {}

  bool hears_server() const { return status_->get_publisher_count() > 0; }

  // Cancels every client's goals, if any is live. Prints "canceling ACTION COUNT" at the reply.
  void cancel_all() {
    for (const auto& [id, state] : states_) {
      if (is_live(state)) {
        cancel_->async_send_request(std::make_shared<Cancel::Request>(),
                                    [this](rclcpp::Client<Cancel>::SharedFuture reply) {
                                      std::printf("canceling %s %zu\n", action_.c_str(),
                                                  reply.get()->goals_canceling.size());
                                    });
        return;
      }
    }
  }

 private:
  using Cancel = action_msgs::srv::CancelGoal;
  using Statuses = action_msgs::msg::GoalStatusArray;
  using Id = std::array<uint8_t, 16>;

  static constexpr std::array kNames{"UNKNOWN",   "ACCEPTED", "EXECUTING", "CANCELING",
                                     "SUCCEEDED", "CANCELED", "ABORTED"};

  static bool is_live(int8_t state) {
    return state < action_msgs::msg::GoalStatus::STATUS_SUCCEEDED;
  }

  void compare(const Statuses& statuses, long long sent) {
    std::map<Id, int8_t> before = std::exchange(states_, {});
    for (const auto& status : statuses.status_list) {
      const Id& id = status.goal_info.goal_id.uuid;
      states_[id] = status.status;
      const auto known = before.extract(id);
      if (!known || known.mapped() != status.status) {
        print(sent, id, kNames.at(status.status));
      }
    }
    for (const auto& [id, state] : before) {
      if (is_live(state)) {
        print(sent, id, "GONE");
      }
    }
  }

  void print(long long sent, const Id& id, const char* state) const {
    char hex[33];
    for (size_t i = 0; i < id.size(); i++) {
      std::snprintf(hex + 2 * i, 3, "%02x", id[i]);
    }
    std::printf("goal %lld %s %s %s\n", sent, action_.c_str(), hex, state);
  }

  const std::string action_;
  std::map<Id, int8_t> states_;
  rclcpp::Client<Cancel>::SharedPtr cancel_;
  rclcpp::Subscription<Statuses>::SharedPtr status_;
};
