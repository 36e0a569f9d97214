package dev.belay.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A process that a test starts and follows line by line, with standard error merged into standard
 * output. Every wait fails after {@link Await#LIMIT}, with all the output so far. Closing kills it.
 */
public final class ChildProcess implements AutoCloseable {
  private final Process process;
  private final String command;

  // Guarded by this.
  private final List<String> lines = new ArrayList<>();
  private final Set<Integer> awaited = new HashSet<>();
  private final List<Consumer<String>> followers = new ArrayList<>();
  private boolean outputEnded;

  private ChildProcess(Process process, String command) {
    this.process = process;
    this.command = command;
  }

  /** Starts a command. */
  public static ChildProcess start(List<String> command) {
    return start(command, Map.of());
  }

  /** Starts a command with these variables added, and without the developer's own ROS settings. */
  public static ChildProcess start(List<String> command, Map<String, String> environment) {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.matches("(ROS2?|RMW|AMENT|FASTRTPS|FASTDDS|CYCLONEDDS)_.*"));
    builder.environment().put("ROS_HOME", FastDds.ROS_HOME);
    builder.environment().putAll(environment);
    try {
      ChildProcess child = new ChildProcess(builder.start(), command.get(0));
      Thread reader = new Thread(child::readOutput, "output of " + child.pid());
      reader.setDaemon(true);
      reader.start();
      return child;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Starts a class of the tests' class path in a JVM of its own. */
  public static ChildProcess java(Class<?> main, String... arguments) {
    return start(javaCommand(List.of(), main, arguments));
  }

  /** The command that {@link #java} runs, with more options for the JVM. */
  public static List<String> javaCommand(List<String> options, Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"));
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return command;
  }

  private void readOutput() {
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        synchronized (this) {
          lines.add(line);
          for (Consumer<String> follower : followers) {
            follower.accept(line);
          }
          notifyAll();
        }
      }
    } catch (IOException closedByKill) {
      // The same as the end of the output.
    } finally {
      synchronized (this) {
        outputEnded = true;
        notifyAll();
      }
    }
  }

  /** Hands over the lines so far, and then each one as it comes. */
  public synchronized void follow(Consumer<String> follower) {
    lines.forEach(follower);
    followers.add(follower);
  }

  /**
   * Waits for the first line that contains a match and that no earlier call returned, so the same
   * pattern twice waits for two lines. To check order, look at {@link #lines}.
   */
  public synchronized MatchResult await(String regex) {
    Pattern pattern = Pattern.compile(regex);
    long deadline = System.nanoTime() + Await.LIMIT.toNanos();
    for (int next = 0; ; next++) {
      while (next == lines.size()) {
        if (outputEnded) {
          throw failure("ended without printing /" + regex + "/");
        }
        waitUntil(deadline, "did not print /" + regex + "/");
      }
      Matcher matcher = pattern.matcher(lines.get(next));
      if (matcher.find() && awaited.add(next)) {
        return matcher.toMatchResult();
      }
    }
  }

  /** Waits for the process and its output to end, and returns its exit status. */
  public synchronized int awaitExit() {
    long deadline = System.nanoTime() + Await.LIMIT.toNanos();
    while (!outputEnded) {
      waitUntil(deadline, "did not exit");
    }
    Await.until(command + " has exited", () -> !process.isAlive());
    return process.exitValue();
  }

  /** Waits for the process to end with this status, and returns its output. */
  public String expectExit(int status) {
    int actual = awaitExit();
    if (actual != status) {
      throw failure("exited with " + actual + ", not " + status);
    }
    return output();
  }

  private void waitUntil(long deadline, String complaint) {
    long left = deadline - System.nanoTime();
    if (left <= 0) {
      throw failure(complaint);
    }
    try {
      TimeUnit.NANOSECONDS.timedWait(this, left);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure(complaint + " before the test was interrupted");
    }
  }

  private AssertionError failure(String complaint) {
    return new AssertionError(command + " " + complaint + ". Its output:\n" + output());
  }

  /** The lines so far. */
  public synchronized List<String> lines() {
    return List.copyOf(lines);
  }

  /** The lines so far, as one text. */
  public String output() {
    return String.join("\n", lines());
  }

  /** Writes a line to the process's standard input. */
  public void send(String line) {
    try {
      process.getOutputStream().write((line + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw failure("does not take input (" + e + ")");
    }
  }

  /** Sends a signal, such as {@code INT}, {@code KILL}, {@code STOP} or {@code CONT}. */
  public void signal(String name) {
    signal(name, pid());
  }

  /** Sends a signal to a descendant of this JVM, or with a negative id to its process group. */
  public static void signal(String name, long id) {
    try (ChildProcess kill = start(List.of("sh", "-c", "kill -s " + name + " -- " + id))) {
      kill.expectExit(0);
    }
  }

  public long pid() {
    return process.pid();
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  /**
   * Waits only for the process. {@code onExit} may also wait for a child that shares its output.
   */
  public void awaitDeath() {
    Await.until("process " + pid() + " has ended", () -> !handle().isAlive());
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
