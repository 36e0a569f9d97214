package dev.belay.rcljava.transport;

import dev.belay.msg.MessageLayout;
import dev.belay.rcljava.mapping.MappingException;
import dev.belay.rcljava.mapping.MessageMapper;
import dev.belay.ros2.transport.TransportException;

/** Finds rcljava's class for a type, or says what is missing. */
record GeneratedTypes(RclNode node) {

  Class<?> find(String type) {
    try {
      return node.generatedClass(MessageMapper.className(type));
    } catch (ClassNotFoundException e) {
      throw new TransportException(whyAbsent(type), e);
    } catch (LinkageError e) {
      throw new TransportException("rcljava cannot load " + type + ": " + e.getMessage(), e);
    }
  }

  MessageMapper mapper(MessageLayout layout) {
    try {
      return MessageMapper.of(layout, find(layout.name()));
    } catch (MappingException e) {
      throw new TransportException(String.valueOf(e.getMessage()), e);
    }
  }

  private String whyAbsent(String type) {
    if (type.endsWith("_FeedbackMessage") && exists(type.replaceFirst("Message$", ""))) {
      return "this revision of rcljava generates no class for %s, so it carries no action feedback"
              .formatted(type)
          + " (that of ros2_java's pull request 215 does)";
    }
    return "rcljava has no class for %s: build %s from source in a workspace that has rcljava"
        .formatted(type, type.substring(0, type.indexOf('/')));
  }

  private boolean exists(String type) {
    try {
      node.generatedClass(MessageMapper.className(type));
      return true;
    } catch (ClassNotFoundException | LinkageError e) {
      return false;
    }
  }
}
