package com.example.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.belay.core.TreeOptions;
import dev.belay.mission.BelayNode;
import dev.belay.mission.Fleet;
import dev.belay.mission.MissionResult;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/**
 * Gives each order to a robot that is free. One that fails gets no more, and another takes over.
 */
final class Dispatcher {
  /** How one robot's try at one order ended. */
  record Trip(String robot, String shelf, MissionResult result) {
    @Override
    public String toString() {
      return robot + " to " + shelf + ": " + result;
    }
  }

  private final Fleet fleet;
  private final String tree;
  private final BlockingQueue<Trip> ended = new LinkedBlockingQueue<>();

  Dispatcher(Fleet fleet) throws IOException {
    this.fleet = fleet;
    try (InputStream xml = requireNonNull(Dispatcher.class.getResourceAsStream("/deliver.xml"))) {
      this.tree = new String(xml.readAllBytes(), UTF_8);
    }
  }

  /** Returns the orders that are left when no robot can work any more. */
  List<String> deliver(List<String> shelves, Consumer<Trip> report) throws InterruptedException {
    Deque<String> orders = new ArrayDeque<>(shelves);
    Deque<String> free = new ArrayDeque<>(fleet.robots().keySet());
    for (int underWay = 0; ; underWay--) {
      for (; !orders.isEmpty() && !free.isEmpty(); underWay++) {
        send(free.remove(), orders.remove());
      }
      if (underWay == 0) {
        return List.copyOf(orders);
      }
      Trip trip = ended.take();
      report.accept(trip);
      if (trip.result().succeeded()) {
        free.add(trip.robot());
      } else {
        orders.addFirst(trip.shelf());
      }
    }
  }

  private void send(String namespace, String shelf) {
    BelayNode robot = requireNonNull(fleet.robots().get(namespace));
    TreeOptions options = robot.treeOptions().setLiteral("shelf", shelf).build();
    var unused =
        robot
            .start(robot.loader().loadText(tree, options))
            .result()
            .thenAccept(result -> ended.add(new Trip(namespace, shelf, result)));
  }
}
