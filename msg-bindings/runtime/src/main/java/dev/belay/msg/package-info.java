/**
 * ROS 2 interface definitions, messages and their CDR encoding.
 *
 * <p>{@link dev.belay.msg.Interfaces} finds layouts, {@link dev.belay.msg.Message} holds a value of
 * one, {@link dev.belay.msg.Cdr} turns it into bytes, and {@link dev.belay.msg.MessageType} views
 * it as a generated record. Everything here is immutable or thread-safe.
 */
@NullMarked
package dev.belay.msg;

import org.jspecify.annotations.NullMarked;
