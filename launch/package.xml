<?xml version="1.0"?>
<package format="3">
  <name>belay</name>
  <version>0.1.0</version>
  <description>Behavior trees for ROS 2, in Java: the belay command and its launch files.</description>
  <!-- The format demands an address. -->
  <maintainer email="nobody@belay.invalid">The Belay project</maintainer>
  <license>Apache-2.0</license>

  <buildtool_depend>ament_cmake_core</buildtool_depend>
  <buildtool_depend>maven</buildtool_depend>

  <depend>java</depend>
  <!-- It brings this distribution's Fast DDS, whose own package changes name with its version. -->
  <depend>rmw_fastrtps_cpp</depend>
  <depend>rcl</depend>
  <depend>rosidl_typesupport_introspection_c</depend>

  <exec_depend>launch</exec_depend>
  <exec_depend>launch_ros</exec_depend>

  <export>
    <build_type>ament_cmake</build_type>
  </export>
</package>
