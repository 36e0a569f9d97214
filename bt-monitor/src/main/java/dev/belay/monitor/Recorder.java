package dev.belay.monitor;

import dev.belay.core.Tree;
import dev.belay.core.time.Clock;
import dev.belay.monitor.output.Outlet;
import dev.belay.monitor.output.Worker;
import dev.belay.monitor.robot.RealRobotRecorder;
import dev.belay.monitor.trace.GoalRecorder;
import dev.belay.monitor.trace.RobotRecorder;
import dev.belay.monitor.trace.RunRecorder;
import dev.belay.monitor.trace.TraceSink;
import dev.belay.monitor.trace.TraceWriter;
import dev.belay.ros2.RosContext;
import org.jspecify.annotations.Nullable;

/** Turns what trees, goals and the robot do into a trace, which docs/trace-format.md describes. */
final class Recorder implements Outlet, Worker.Routine {

  private final TraceSink sink;
  private final Clock clock;
  private final TraceWriter writer;
  private final Worker worker;
  private final @Nullable GoalRecorder goals;
  private final @Nullable RobotRecorder robot;
  private int runs;
  private long batches;

  Recorder(
      TraceSink sink,
      Clock clock,
      long originNanos,
      @Nullable RosContext ros,
      @Nullable RobotView robot) {
    this.sink = sink;
    this.clock = clock;
    writer = new TraceWriter(sink, originNanos);
    worker = new Worker(sink.name());
    goals = ros == null ? null : GoalRecorder.observe(ros, worker, writer);
    if (robot != null) {
      this.robot = new ViewRecorder(robot, writer);
    } else {
      this.robot = ros == null ? null : new RealRobotRecorder(ros, writer);
    }

    worker.start(this);
  }

  @Override
  public void watch(Tree tree) {
    int run = ++runs;
    if (goals != null) {
      goals.addRun(tree, run);
    }
    if (robot != null) {
      robot.watch(tree);
    }
    new RunRecorder(tree, run, clock, worker, writer, goals).start();
  }

  @Override
  public void afterBatch(long newlyDropped) {
    long now = clock.nanos();
    if (newlyDropped > 0) {
      writer.write(writer.line("dropped", now).with("count", newlyDropped));
    }
    try {
      // About ten times a second.
      if (batches++ % 2 == 0) {
        sample(now);
      }
    } finally {
      sink.flush(writer.micros(now));
    }
  }

  private void sample(long now) {
    if (!writer.hasBegun()) {
      return;
    }

    if (goals != null) {
      goals.sampleFeedback(now);
    }
    if (robot != null) {
      robot.sample(now);
    }
  }

  @Override
  public void finish() {
    long now = clock.nanos();
    try {
      sample(now);
    } finally {
      writer.write(writer.line("closed", now));
      sink.close();
    }
  }

  @Override
  public void close() {
    if (goals != null) {
      goals.stopObserving();
    }
    worker.close();
    if (robot != null) {
      robot.close();
    }
  }
}
