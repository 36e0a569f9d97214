package dev.belay.rcljava.binding;

import dev.belay.rcljava.transport.RclNode.Inbox;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** One rcl wait set, which is used again and again. */
final class WaitSet {
  /** What can be waited on, spelled as in the native methods' names. */
  enum Kind {
    SUBSCRIPTION("Subscription"),
    CLIENT("Client"),
    SERVICE("Service");

    final String add;
    final String isReady;

    Kind(String word) {
      add = "WaitSetAdd" + word;
      isReady = "WaitSet" + word + "IsReady";
    }
  }

  /** An inbox with its rcl handle. */
  interface Member extends Inbox {
    Kind kind();

    long handle();
  }

  private final Natives natives;
  private final long context;
  private final long timer;
  private final long handle;

  /** How many members of each kind fit; 0 until the set is first used. */
  private int capacity;

  WaitSet(Natives natives, long context, long timer) {
    this.natives = natives;
    this.context = context;
    this.timer = timer;
    this.handle = natives.callForLong("GetZeroInitializedWaitSet");
  }

  List<Inbox> await(List<Inbox> inboxes, Duration timeout) {
    if (inboxes.size() >= capacity) {
      dispose();
      int size = 2 * inboxes.size() + 1;
      natives.call("WaitSetInit", handle, context, size, 0, 1, size, size, 0);
      capacity = size;
    }
    natives.call("WaitSetClear", handle);
    natives.call("WaitSetAddTimer", handle, timer);
    for (Inbox inbox : inboxes) {
      Member member = (Member) inbox;
      natives.call(member.kind().add, handle, member.handle());
    }
    natives.call("Wait", handle, timeout.toNanos());
    List<Inbox> ready = new ArrayList<>();
    Map<Kind, Long> counts = new EnumMap<>(Kind.class);
    for (Inbox inbox : inboxes) {
      Kind kind = ((Member) inbox).kind();
      long position = counts.merge(kind, 1L, Long::sum) - 1;
      if (Boolean.TRUE.equals(natives.call(kind.isReady, handle, position))) {
        ready.add(inbox);
      }
    }
    return ready;
  }

  void dispose() {
    if (capacity > 0) {
      capacity = 0;
      natives.call("DisposeWaitSet", handle);
    }
  }
}
