package dev.belay.msg;

/**
 * The text of one {@code .msg}, {@code .srv} or {@code .action} file.
 *
 * @param origin what error messages call it
 */
record Definition(TypeName name, String origin, String text) {}
