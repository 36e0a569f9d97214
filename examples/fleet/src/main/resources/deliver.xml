<?xml version="1.0" encoding="UTF-8"?>
<!-- One delivery. Every robot runs this tree, and its names are in that robot's namespace. -->
<root BTCPP_format="4" main_tree_to_execute="Deliver">
  <BehaviorTree ID="Deliver">
    <ReactiveSequence>
      <Inverter>
        <IsBatteryLow min_battery="0.2"/>
      </Inverter>
      <NavigateToPose name="to_shelf" goal="{shelf}"/>
    </ReactiveSequence>
  </BehaviorTree>
</root>
