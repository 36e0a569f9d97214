package dev.belay.benchmarks.core;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Nanoseconds for each visit of a node. With {@code -prof gc}, also the bytes allocated. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class TickBenchmark {
  private final Tree conditions;
  private final Tree parallel;
  private final Tree ports;
  private final Tree scripts;
  private final Tree sequences;

  public TickBenchmark() {
    var trees = new BenchmarkTrees();
    conditions = trees.fromResource("a_reactive_conditions", 102, Status.RUNNING);
    parallel = trees.fromResource("b_parallel_running", 101, Status.RUNNING);
    ports = trees.fromResource("c_reactive_ports", 102, Status.RUNNING);
    scripts = trees.fromResource("d_reactive_scripts", 102, Status.RUNNING);
    sequences = trees.fromResource("e_balanced_sequences", 1365, Status.SUCCESS);
    // A real program has many types of node. If the compiler saw only one or two, it would inline
    // them, and the figures would flatter.
    for (int i = 0; i < 2000; i++) {
      List.of(conditions, parallel, ports, scripts, sequences).forEach(Tree::tick);
    }
  }

  @Benchmark
  @OperationsPerInvocation(102)
  public Status aReactiveConditions() {
    return conditions.tick();
  }

  @Benchmark
  @OperationsPerInvocation(101)
  public Status bParallelRunning() {
    return parallel.tick();
  }

  @Benchmark
  @OperationsPerInvocation(102)
  public Status cReactivePorts() {
    return ports.tick();
  }

  @Benchmark
  @OperationsPerInvocation(102)
  public Status dReactiveScripts() {
    return scripts.tick();
  }

  @Benchmark
  @OperationsPerInvocation(1365)
  public Status eBalancedSequences() {
    return sequences.tick();
  }
}
