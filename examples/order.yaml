# An order for order.xml. The poses are in front of the simulated robot's shelf.
bin: 2;0;180deg
picks:
  - {item: bolts, pose: 3;-1.1;0, arm: [0.6, -0.6]}
  - {item: nuts, pose: 3;-0.9;0, arm: [0.9, -0.6]}
  - {item: washers, pose: 3;-0.7;0, arm: [1.2, -0.6]}
  - {item: screws, pose: 3;-0.5;0, arm: [0.6, -0.6]}
  - {item: springs, pose: 3;-0.3;0, arm: [0.9, -0.6]}
  - {item: pins, pose: 3;-0.1;0, arm: [1.2, -0.6]}
  - {item: clips, pose: 3;0.1;0, arm: [0.6, -0.6]}
  - {item: rivets, pose: 3;0.3;0, arm: [0.9, -0.6]}
  - {item: gaskets, pose: 3;0.5;0, arm: [1.2, -0.6]}
  - {item: fuses, pose: 3;0.7;0, arm: [0.6, -0.6]}
  - {item: bearings, pose: 3;0.9;0, arm: [0.9, -0.6]}
  - {item: hinges, pose: 3;1.1;0, arm: [1.2, -0.6]}
