<?xml version="1.0" encoding="UTF-8"?>
<!-- Picks each item of order.yaml. docs/missions.md explains it, and has the command. -->
<root BTCPP_format="4" main_tree_to_execute="Order">
  <BehaviorTree ID="Order">
    <TryFinally name="tidy_up">
      <PauseWhen name="emergency_stop">
        <Inverter><SubTree ID="Safe"/></Inverter>
        <ForEach items="{order.picks}" item="{pick}">
          <Sequence>
            <RosPublish name="lamp_on" topic_name="lamp" type="std_msgs/msg/Bool" message.data="true"/>
            <SubTree ID="Drive" name="to_shelf" place="{pick.pose}"/>
            <FollowJointTrajectory name="reach" joints="shoulder;elbow" positions="{pick.arm}" duration="1"/>
            <GripperCommand name="grasp" position="0.02" max_effort="20"/>
            <FollowJointTrajectory name="fold" joints="shoulder;elbow" positions="0;0" duration="1"/>
            <ForceSuccess><BackUp backup_dist="0.2" backup_speed="0.2"/></ForceSuccess>
            <SubTree ID="Drive" name="to_bin" place="{order.bin}"/>
            <GripperCommand name="release" position="0.08" max_effort="20"/>
            <Log code="'picked ' .. pick.item"/>
          </Sequence>
        </ForEach>
      </PauseWhen>
      <Sequence>
        <RosPublish name="lamp_off" topic_name="lamp" type="std_msgs/msg/Bool" message.data="false"/>
        <ReactiveSequence>
          <SubTree ID="Safe"/>
          <FollowJointTrajectory name="stow" joints="shoulder;elbow" positions="-0.5;0" duration="1"/>
        </ReactiveSequence>
      </Sequence>
    </TryFinally>
  </BehaviorTree>
  <BehaviorTree ID="Safe">
    <Sequence>
      <RosReadTopic topic_name="emergency_stop" type="std_msgs/msg/Bool" max_age="1000" message.data="{pressed}"/>
      <ScriptCondition code="!pressed"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Drive">
    <PauseWhen name="low_battery">
      <IsBatteryLow min_battery="0.3"/>
      <NavigateToPose name="drive" goal="{place}"/>
      <Sequence name="recharge">
        <DockRobot dock_id="home"/>
        <WaitUntil><Inverter><IsBatteryLow min_battery="0.9"/></Inverter></WaitUntil>
        <ForceSuccess><UndockRobot/></ForceSuccess>
      </Sequence>
    </PauseWhen>
  </BehaviorTree>
</root>
