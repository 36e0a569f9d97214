package dev.belay.ros2.internal;

import dev.belay.core.NodeConfig;
import dev.belay.msg.Message;
import java.util.ArrayList;
import java.util.List;

/** Tells the monitor of the service calls that a tree's nodes wait for. For the ticking thread. */
public final class ServiceCalls {
  /** A node waits for one call at a time. An observer must not block or throw. */
  public interface Observer {
    /** The request has just been sent. */
    void onRequest(NodeConfig node, String service, Message request);

    /** The response came {@code ageNanos} ago, which is long if the node was paused. */
    void onResponse(NodeConfig node, Message response, long ageNanos);
  }

  private final List<Observer> observers = new ArrayList<>();

  private ServiceCalls() {}

  /** The service calls of the tree that this node is in. */
  public static ServiceCalls of(NodeConfig node) {
    return node.treeLocal(ServiceCalls.class, ServiceCalls::new);
  }

  /** Call it before the tree's first tick. */
  public void add(Observer observer) {
    observers.add(observer);
  }

  /** Call it when a request has been sent. */
  public void requested(NodeConfig node, String service, Message request) {
    for (Observer observer : observers) {
      observer.onRequest(node, service, request);
    }
  }

  /** Call it when the node takes the response. */
  public void answered(NodeConfig node, Message response, long ageNanos) {
    for (Observer observer : observers) {
      observer.onResponse(node, response, ageNanos);
    }
  }
}
