package dev.belay.ros2.action.client;

import dev.belay.ros2.transport.ServiceClient.Call;
import java.util.ArrayDeque;
import java.util.Deque;

/** Keeps listening to the last few of a series of calls, so that retries do not pile up. */
final class RecentCalls {
  private static final int KEPT = 8;

  private final Deque<Call> calls = new ArrayDeque<>(2);

  void add(Call call) {
    calls.add(call);
    if (calls.size() > KEPT) {
      calls.remove().forget();
    }
  }

  void forgetAll() {
    calls.forEach(Call::forget);
    calls.clear();
  }
}
