cmake_minimum_required(VERSION 3.16)
project(belay_fastdds C CXX)

# A sourced ROS 2 installation comes before the system, so that Belay runs the robot's own Fast DDS.
string(REPLACE ":" ";" ros_prefixes "$ENV{AMENT_PREFIX_PATH}")
list(PREPEND CMAKE_PREFIX_PATH ${ros_prefixes})
find_package(FastDDS CONFIG QUIET NAMES fastdds fastrtps)
if(NOT FastDDS_FOUND OR FastDDS_VERSION VERSION_LESS 2.6)
  message(FATAL_ERROR "Fast DDS 2.6 or later was not found: source a ROS 2 installation, "
                      "or install libfastrtps-dev (libfastdds-dev from Debian 13 on)")
endif()
message(STATUS "Using Fast DDS ${FastDDS_VERSION} from ${FastDDS_DIR}")

add_library(belay_fastdds MODULE bridge.cpp participant.cpp settings.cpp)
set_target_properties(belay_fastdds PROPERTIES
  CXX_STANDARD 17
  CXX_VISIBILITY_PRESET hidden
  UNITY_BUILD ON # Fast DDS's headers are most of the compile time.
  BUILD_RPATH "$ORIGIN")
target_compile_definitions(belay_fastdds PRIVATE
  BELAY_FASTDDS_MAJOR=${FastDDS_VERSION_MAJOR} BELAY_FASTDDS_MINOR=${FastDDS_VERSION_MINOR})
target_compile_options(belay_fastdds PRIVATE -O2 -Wall -Wextra -Werror)
target_include_directories(belay_fastdds SYSTEM PRIVATE
  "${JAVA_HOME}/include" "${JAVA_HOME}/include/linux")
# An RPATH, unlike a RUNPATH, also finds the libraries that Fast DDS needs beside the bridge.
target_link_options(belay_fastdds PRIVATE -s LINKER:--no-undefined LINKER:--disable-new-dtags)
find_package(Threads REQUIRED)
target_link_libraries(belay_fastdds PRIVATE Threads::Threads $<IF:$<TARGET_EXISTS:fastdds>,fastdds,fastrtps>)
