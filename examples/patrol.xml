<?xml version="1.0" encoding="UTF-8"?>
<!--
  One round of a patrol. When the battery runs low, the leg is paused, the robot docks and charges, and the round
  goes on from that leg. DockRobot needs Jazzy. On the simulated robot, the fault draining_battery makes it dock.
-->
<root BTCPP_format="4" main_tree_to_execute="Patrol">
  <BehaviorTree ID="Patrol">
    <PauseWhen name="low_battery">
      <IsBatteryLow min_battery="0.5"/>
      <ForEach name="round" items="['1.5;1.5;3.14', '-1.5;1.5;-1.57', '-1.5;-1.5;0', '1.5;-1.5;1.57']" item="{corner}">
        <NavigateToPose name="to_corner" goal="{corner}"/>
      </ForEach>
      <Sequence name="recharge">
        <DockRobot dock_id="home"/>
        <WaitUntil name="charged">
          <Inverter>
            <IsBatteryLow min_battery="0.95"/>
          </Inverter>
        </WaitUntil>
        <UndockRobot/>
      </Sequence>
    </PauseWhen>
  </BehaviorTree>
</root>
