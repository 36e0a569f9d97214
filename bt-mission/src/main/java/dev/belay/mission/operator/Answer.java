package dev.belay.mission.operator;

/** Whether a Belay did what was asked, and what it said. The message may have several lines. */
public record Answer(boolean success, String message) {}
