cmake_minimum_required(VERSION 3.16)
project(belay_bare C CXX)

find_package(FastDDS CONFIG REQUIRED NAMES fastdds fastrtps)
find_package(Threads REQUIRED)

add_executable(bare bare.cpp)
set_target_properties(bare PROPERTIES CXX_STANDARD 17)
target_compile_definitions(bare PRIVATE
  BELAY_FASTDDS_MAJOR=${FastDDS_VERSION_MAJOR} BELAY_FASTDDS_MINOR=${FastDDS_VERSION_MINOR})
target_compile_options(bare PRIVATE -O2 -Wall -Wextra -Werror)
# For compat.hpp, which hides the differences between versions of Fast DDS.
target_include_directories(bare PRIVATE ../../../../transports/fastdds/src/main/cpp)
target_link_libraries(bare PRIVATE Threads::Threads $<IF:$<TARGET_EXISTS:fastdds>,fastdds,fastrtps>)
