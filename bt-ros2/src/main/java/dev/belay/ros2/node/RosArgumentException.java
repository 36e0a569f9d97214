package dev.belay.ros2.node;

/** A ROS argument or a parameter file is wrong. The message is fit for a user. */
public final class RosArgumentException extends IllegalArgumentException {
  RosArgumentException(String message) {
    super(message);
  }

  RosArgumentException(String message, Throwable cause) {
    super(message, cause);
  }
}
