package dev.belay.ros2.node;

/** ROS 2's severities, least first. */
public enum LogLevel {
  DEBUG,
  INFO,
  WARN,
  ERROR,
  FATAL;

  /** The number that stands for it on {@code /rosout}. */
  int code() {
    return switch (this) {
      case DEBUG -> 10;
      case INFO -> 20;
      case WARN -> 30;
      case ERROR -> 40;
      case FATAL -> 50;
    };
  }
}
