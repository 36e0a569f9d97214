package dev.belay.msg;

/** A constant of a message. Its type is a primitive or a string. */
public record Constant(String name, FieldType type, Object value) {}
