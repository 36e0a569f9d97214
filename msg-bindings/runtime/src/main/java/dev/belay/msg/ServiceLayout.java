package dev.belay.msg;

/**
 * The two messages of a service.
 *
 * @param name such as {@code std_srvs/srv/Trigger} or {@code nav2_msgs/action/Spin_SendGoal}
 */
public record ServiceLayout(String name, MessageLayout request, MessageLayout response) {}
