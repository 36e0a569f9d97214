package dev.belay.msg.definition;

/**
 * The text of one {@code .msg}, {@code .srv} or {@code .action} file.
 *
 * @param origin what error messages call it
 */
public record Definition(TypeName name, String origin, String text) {}
