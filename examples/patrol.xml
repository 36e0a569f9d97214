<?xml version="1.0" encoding="UTF-8"?>
<!--
  One round of a patrol. When the battery runs low, the leg is cancelled, the robot docks and charges, and the round
  goes on from that leg. DockRobot needs Jazzy. On the simulated robot, the fault draining_battery makes it dock.
-->
<root BTCPP_format="4" main_tree_to_execute="Patrol">
  <BehaviorTree ID="Patrol">
    <RecoveryNode number_of_retries="5">
      <ReactiveSequence name="while_charged">
        <Inverter>
          <IsBatteryLow min_battery="0.5"/>
        </Inverter>
        <ForEach name="round" items="['1.5;1.5;3.14', '-1.5;1.5;-1.57', '-1.5;-1.5;0', '1.5;-1.5;1.57']"
                 item="{corner}" start="{leg}" index="{leg}">
          <NavigateToPose name="to_corner" goal="{corner}"/>
        </ForEach>
      </ReactiveSequence>
      <SubTree ID="Recharge"/>
    </RecoveryNode>
  </BehaviorTree>

  <BehaviorTree ID="Recharge">
    <Sequence>
      <!-- If a leg failed for another reason, so does the patrol. -->
      <IsBatteryLow min_battery="0.5"/>
      <DockRobot dock_id="home"/>
      <WaitUntil name="charged">
        <Inverter>
          <IsBatteryLow min_battery="0.95"/>
        </Inverter>
      </WaitUntil>
      <UndockRobot/>
    </Sequence>
  </BehaviorTree>
</root>
