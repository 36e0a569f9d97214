// The robot's base for make test-ros. Its arguments are the actions to watch. It takes one command
// a line, answers "done COMMAND", and exits when its input ends.
//
//   heard                prints "hears ACTION" for each action whose status topic has a publisher
//   cue NAME             gives the cue "go" or "halt"
//   describe TOPIC FILE  publishes an arm's description, and follows its joints
//   cancel [ACTION]      cancels every live goal
//   reset                takes back the cues, and puts the base at the origin
//   go X Y, leave        sends the navigator a goal, or cancels its goals
//   tour X Y X Y         sends the navigator a goal through two poses
//   point X Y            publishes a goal_pose
//   jam                  makes the wheels ignore cmd_vel until the next reset
//   pause, resume        asks the lifecycle manager to deactivate or activate the servers

#include <chrono>
#include <cstdio>
#include <future>
#include <iostream>
#include <map>
#include <memory>
#include <nav2_msgs/srv/manage_lifecycle_nodes.hpp>
#include <rclcpp/rclcpp.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "cues.hpp"
#include "joints.hpp"
#include "passenger.hpp"
#include "wheels.hpp"
#include "witness.hpp"

namespace {

using Manage = nav2_msgs::srv::ManageLifecycleNodes;

class Base : public rclcpp::Node {
 public:
  explicit Base(const std::vector<std::string>& actions) : Node("base") {
    for (const auto& action : actions) {
      witnesses_.try_emplace(action, *this, action);
    }
  }

  void obey(const std::string& command) {
    if (command == "heard") {
      for (const auto& [action, witness] : witnesses_) {
        if (witness.hears_server()) {
          std::printf("hears %s\n", action.c_str());
        }
      }
    } else if (command.rfind("cue ", 0) == 0) {
      cues_.give(command.substr(4));
    } else if (command.rfind("describe ", 0) == 0) {
      const size_t gap = command.find(' ', 9);
      joints_.describe(command.substr(9, gap - 9), command.substr(gap + 1));
    } else if (double x, y; std::sscanf(command.c_str(), "go %lf %lf", &x, &y) == 2) {
      passenger_.go(x, y);
    } else if (double a, b;
               std::sscanf(command.c_str(), "tour %lf %lf %lf %lf", &a, &b, &x, &y) == 4) {
      passenger_.tour(a, b, x, y);
    } else if (std::sscanf(command.c_str(), "point %lf %lf", &x, &y) == 2) {
      passenger_.point(x, y);
    } else if (command == "leave") {
      passenger_.leave();
    } else if (command == "jam") {
      wheels_.jam();
    } else if (command == "cancel") {
      for (auto& [action, witness] : witnesses_) {
        witness.cancel_all();
      }
    } else if (command.rfind("cancel ", 0) == 0) {
      witnesses_.at(command.substr(7)).cancel_all();
    } else if (command == "reset") {
      cues_.reset();
      wheels_.reset();
    } else if (command == "pause" || command == "resume") {
      auto request = std::make_shared<Manage::Request>();
      request->command = command == "pause" ? Manage::Request::PAUSE : Manage::Request::RESUME;
      manager_->wait_for_service();
      manager_->async_send_request(request, [](rclcpp::Client<Manage>::SharedFuture) {});
    } else {
      throw std::invalid_argument("no such command: " + command);
    }
    std::printf("done %s\n", command.c_str());
  }

 private:
  Wheels wheels_{*this};
  Cues cues_{*this};
  Joints joints_{*this};
  Passenger passenger_{*this};
  std::map<std::string, Witness> witnesses_;
  rclcpp::Client<Manage>::SharedPtr manager_ =
      create_client<Manage>("lifecycle_manager/manage_nodes");
};

std::future<std::string> next_line() {
  return std::async(std::launch::async, [] {
    std::string line;
    std::getline(std::cin, line);
    return line;
  });
}

}  // namespace

int main(int argc, char** argv) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  std::cin.tie(nullptr);
  rclcpp::init(argc, argv, rclcpp::InitOptions(), rclcpp::SignalHandlerOptions::None);
  const auto base = std::make_shared<Base>(std::vector<std::string>(argv + 1, argv + argc));
  rclcpp::executors::SingleThreadedExecutor executor;
  executor.add_node(base);
  std::puts("ready");

  for (;;) {
    auto line = next_line();
    executor.spin_until_future_complete(line);
    const std::string command = line.get();
    if (command.empty()) {
      break;
    }
    base->obey(command);
  }
  rclcpp::shutdown();
}
