# The robot's base for make test-ros, which builds it against the sourced ROS 2.
cmake_minimum_required(VERSION 3.16)
project(belay_test_base C CXX)
set(CMAKE_CXX_STANDARD 17)

add_executable(base main.cpp)
target_compile_options(base PRIVATE -Wall -Wextra)

find_package(rclcpp REQUIRED)
find_package(rclcpp_action REQUIRED)
target_link_libraries(base rclcpp::rclcpp rclcpp_action::rclcpp_action)
foreach(package action_msgs geometry_msgs nav2_msgs nav_msgs rosgraph_msgs sensor_msgs std_msgs tf2_msgs)
  find_package(${package} REQUIRED)
  target_link_libraries(base ${${package}_TARGETS})
endforeach()
