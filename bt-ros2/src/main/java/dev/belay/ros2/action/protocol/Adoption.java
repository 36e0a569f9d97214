package dev.belay.ros2.action.protocol;

import java.time.Duration;

/**
 * How a goal that another process sent is taken over.
 *
 * @param cause why it is stopped
 * @param search how long to look for its server before it is released
 * @param unanswered how long its request may still wait for an answer
 * @param mayBeOld whether it may have ended long ago, so that its stop messages and inner goals are
 *     left alone unless its server shows it running
 */
public record Adoption(String cause, Duration search, Duration unanswered, boolean mayBeOld) {}
