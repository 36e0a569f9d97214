package dev.belay.sim.kit;

import dev.belay.msg.Message;
import dev.belay.msg.ServiceLayout;
import dev.belay.msg.ServiceType;
import dev.belay.ros2.transport.Transport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A service whose answers a test decides. Until it is told otherwise, it answers at once with the
 * response's defaults. Get one from {@link RosTestBench#service}.
 *
 * @param <Q> the request
 * @param <R> the response
 */
public final class ScriptedService<Q, R> implements AutoCloseable {
  private final Transport transport;
  private final ManualClock clock;
  private final ServiceType<Q, R> type;
  private final ServiceLayout layout;
  private final List<Q> requests = new ArrayList<>();
  private Function<Q, R> answer;
  private Duration delay = Duration.ZERO;
  private int toDrop;

  private ScriptedService(
      Transport transport, ManualClock clock, ServiceType<Q, R> type, ServiceLayout layout) {
    this.transport = transport;
    this.clock = clock;
    this.type = type;
    this.layout = layout;
    this.answer = request -> type.response().fromMessage(layout.response().defaults());
  }

  static <Q, R> ScriptedService<Q, R> start(
      Transport transport,
      ManualClock clock,
      ServiceType<Q, R> type,
      ServiceLayout layout,
      String name) {
    var service = new ScriptedService<>(transport, clock, type, layout);
    transport.serve(name, layout, service::handle);
    return service;
  }

  /** Gives later requests this response. */
  public ScriptedService<Q, R> respond(R response) {
    return respondWith(request -> response);
  }

  /** Works out the response to each later request when it arrives. */
  public ScriptedService<Q, R> respondWith(Function<Q, R> function) {
    answer = function;
    return this;
  }

  /** Delays the reply to each later request by this time. */
  public ScriptedService<Q, R> delayReplies(Duration time) {
    delay = time;
    return this;
  }

  /** Acts on the next {@code count} requests, and loses their replies. */
  public ScriptedService<Q, R> dropReplies(int count) {
    toDrop = count;
    return this;
  }

  /** The requests so far, answered or not. */
  public List<Q> requests() {
    return List.copyOf(requests);
  }

  private void handle(Message message, Consumer<Message> reply) {
    Q request = type.request().fromMessage(message);
    requests.add(request);
    Function<Q, R> function = answer;
    Duration time = delay;
    boolean lost = toDrop > 0;
    toDrop -= lost ? 1 : 0;
    // A transport only logs what its listener throws, and a test's function must fail the test.
    clock.dispatch(
        () -> {
          Message response = type.response().toMessage(function.apply(request), layout.response());
          if (!lost) {
            clock.after(time, () -> reply.accept(response));
          }
        });
  }

  /** Leaves the graph. Requests that are still waiting get no answer. */
  @Override
  public void close() {
    transport.close();
  }
}
