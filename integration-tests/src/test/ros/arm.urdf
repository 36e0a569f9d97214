<?xml version="1.0"?>
<!-- An arm of six joints and three fingers, one for each kind of gripper controller. It has no shape. -->
<robot name="arm">
  <link name="arm_base"/>
  <link name="waist_link"/>
  <joint name="waist" type="revolute">
    <parent link="arm_base"/><child link="waist_link"/><origin xyz="0 0 0.1"/><axis xyz="0 0 1"/>
    <limit lower="-3" upper="3" velocity="1" effort="100"/>
  </joint>
  <link name="shoulder_link"/>
  <joint name="shoulder" type="revolute">
    <parent link="waist_link"/><child link="shoulder_link"/><origin xyz="0 0 0.1"/><axis xyz="0 1 0"/>
    <limit lower="-3" upper="3" velocity="1" effort="100"/>
  </joint>
  <link name="elbow_link"/>
  <joint name="elbow" type="revolute">
    <parent link="shoulder_link"/><child link="elbow_link"/><origin xyz="0 0 0.4"/><axis xyz="0 1 0"/>
    <limit lower="-3" upper="3" velocity="1" effort="100"/>
  </joint>
  <link name="roll_link"/>
  <joint name="roll" type="revolute">
    <parent link="elbow_link"/><child link="roll_link"/><origin xyz="0 0 0.2"/><axis xyz="0 0 1"/>
    <limit lower="-3" upper="3" velocity="1" effort="100"/>
  </joint>
  <link name="pitch_link"/>
  <joint name="pitch" type="revolute">
    <parent link="roll_link"/><child link="pitch_link"/><origin xyz="0 0 0.2"/><axis xyz="0 1 0"/>
    <limit lower="-3" upper="3" velocity="1" effort="100"/>
  </joint>
  <link name="hand"/>
  <joint name="twist" type="revolute">
    <parent link="pitch_link"/><child link="hand"/><origin xyz="0 0 0.1"/><axis xyz="0 0 1"/>
    <limit lower="-3" upper="3" velocity="1" effort="100"/>
  </joint>
  <link name="position_finger_link"/>
  <joint name="position_finger" type="prismatic">
    <parent link="hand"/><child link="position_finger_link"/><axis xyz="0 1 0"/>
    <limit lower="-0.1" upper="0.2" velocity="0.02" effort="100"/>
  </joint>
  <link name="parallel_finger_link"/>
  <joint name="parallel_finger" type="prismatic">
    <parent link="hand"/><child link="parallel_finger_link"/><axis xyz="0 1 0"/>
    <limit lower="-0.1" upper="0.2" velocity="0.02" effort="100"/>
  </joint>
  <link name="effort_finger_link"/>
  <joint name="effort_finger" type="prismatic">
    <parent link="hand"/><child link="effort_finger_link"/><axis xyz="0 1 0"/>
    <limit lower="-0.1" upper="0.2" velocity="0.02" effort="100"/>
  </joint>

  <ros2_control name="moving" type="system">
    <hardware>
      <plugin>mock_components/GenericSystem</plugin>
      <param name="calculate_dynamics">true</param>
    </hardware>
    <joint name="waist">
      <command_interface name="position"/>
      <state_interface name="position"><param name="initial_value">0</param></state_interface>
      <state_interface name="velocity"/>
    </joint>
    <joint name="shoulder">
      <command_interface name="position"/>
      <state_interface name="position"><param name="initial_value">0.4</param></state_interface>
      <state_interface name="velocity"/>
    </joint>
    <joint name="elbow">
      <command_interface name="position"/>
      <state_interface name="position"><param name="initial_value">0.8</param></state_interface>
      <state_interface name="velocity"/>
    </joint>
    <joint name="roll">
      <command_interface name="position"/>
      <state_interface name="position"><param name="initial_value">0</param></state_interface>
      <state_interface name="velocity"/>
    </joint>
    <joint name="pitch">
      <command_interface name="position"/>
      <state_interface name="position"><param name="initial_value">0.6</param></state_interface>
      <state_interface name="velocity"/>
    </joint>
    <joint name="twist">
      <command_interface name="position"/>
      <state_interface name="position"><param name="initial_value">0</param></state_interface>
      <state_interface name="velocity"/>
    </joint>
    <joint name="position_finger">
      <command_interface name="position"/>
      <state_interface name="position"><param name="initial_value">0</param></state_interface>
      <state_interface name="velocity"/>
    </joint>
    <joint name="parallel_finger">
      <command_interface name="position"/>
      <state_interface name="position"><param name="initial_value">0</param></state_interface>
      <state_interface name="velocity"/>
    </joint>
  </ros2_control>

  <!-- This finger never moves, as if it held a part. It reports the effort that it is given. -->
  <ros2_control name="blocked" type="system">
    <hardware><plugin>mock_components/GenericSystem</plugin></hardware>
    <joint name="effort_finger">
      <command_interface name="effort"/>
      <state_interface name="position"><param name="initial_value">0.05</param></state_interface>
      <state_interface name="velocity"/><state_interface name="effort"/>
    </joint>
  </ros2_control>
</robot>
