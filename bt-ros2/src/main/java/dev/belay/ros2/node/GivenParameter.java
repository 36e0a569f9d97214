package dev.belay.ros2.node;

/**
 * A parameter's value from the command line or a file.
 *
 * @param value a Boolean, Long, Double or String, or a List of them
 * @param written the same as it was written: a String, or a List of them
 * @param origin where it was given, for messages
 * @param shared whether a file gives it to several nodes, so that it may be meant for another
 */
record GivenParameter(Object value, Object written, String origin, boolean shared) {}
