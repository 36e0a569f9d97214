package dev.belay.sim.kit;

import dev.belay.ros2.time.Scheduler;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * A scripted server's one thread of work, on a scheduler. It can be frozen like a stopped process,
 * whose request queues keep only their last 10.
 */
final class ServerThread {
  private static final int QUEUE_DEPTH = 10;

  private final Scheduler scheduler;
  private final List<Runnable> overdue = new ArrayList<>();
  private final Map<Service, Deque<Runnable>> queued = new EnumMap<>(Service.class);
  private boolean frozen;
  private boolean dead;

  ServerThread(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  void after(Duration delay, Runnable work) {
    if (delay.isZero()) {
      run(work);
    } else {
      scheduler.at(scheduler.nanos() + delay.toNanos(), () -> run(work));
    }
  }

  private synchronized void run(Runnable work) {
    if (frozen) {
      overdue.add(work);
    } else if (!dead) {
      work.run();
    }
  }

  synchronized void request(Service service, Runnable work) {
    if (!frozen) {
      run(work);
      return;
    }
    Deque<Runnable> queue = queued.computeIfAbsent(service, any -> new ArrayDeque<>());
    queue.add(work);
    if (queue.size() > QUEUE_DEPTH) {
      queue.remove();
    }
  }

  synchronized void freeze() {
    frozen = true;
  }

  /** Goals are served before cancels, as in rclcpp. */
  synchronized void thaw() {
    frozen = false;
    List<Runnable> work = new ArrayList<>(overdue);
    queued.values().forEach(work::addAll);
    overdue.clear();
    queued.clear();
    work.forEach(this::run);
  }

  synchronized boolean isDead() {
    return dead;
  }

  synchronized void die() {
    dead = true;
    thaw();
  }
}
