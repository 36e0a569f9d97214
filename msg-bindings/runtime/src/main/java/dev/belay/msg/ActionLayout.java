package dev.belay.msg;

/**
 * The three messages that an action defines, and those that carry them.
 *
 * @param name such as {@code nav2_msgs/action/Spin}
 * @param sendGoal asks with {@code goal_id} and {@code goal}; answers with {@code accepted} and
 *     {@code stamp}
 * @param getResult asks with {@code goal_id}; answers with {@code status} and {@code result}
 * @param feedbackMessage has {@code goal_id} and {@code feedback}
 */
public record ActionLayout(
    String name,
    MessageLayout goal,
    MessageLayout result,
    MessageLayout feedback,
    ServiceLayout sendGoal,
    ServiceLayout getResult,
    MessageLayout feedbackMessage) {}
