package dev.belay.monitor.groot2;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.belay.core.Node;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeObserver;
import dev.belay.core.time.Clock;
import dev.belay.monitor.trace.BlackboardWatch;
import dev.belay.monitor.trace.TreeDescription;
import dev.belay.monitor.trace.Values;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;

/**
 * What Groot2 can ask about one tree. The ticking thread needs this object's lock, so a request
 * holds the lock only to copy data.
 */
final class Groot2Tree implements TreeObserver {
  private static final int MOST_TRANSITIONS = 1000;

  /** Added to the last status of a node that is IDLE again. */
  private static final int WAS = 10;

  private final UUID id = UUID.randomUUID();
  private final Tree tree;
  private final Clock clock;
  private final BlackboardWatch blackboards;

  // Guarded by this. The transitions are a ring.
  private final byte[] statuses;
  private final long[] timesAndUids = new long[MOST_TRANSITIONS];
  private final byte[] codes = new byte[MOST_TRANSITIONS];
  private long transitions;
  private boolean recording;
  private long recordingSinceNanos;

  Groot2Tree(Tree tree, Clock clock) {
    this.tree = tree;
    this.clock = clock;
    blackboards = new BlackboardWatch(tree);
    statuses = new byte[tree.nodes().size()];
  }

  /** Clients load the tree again when this changes. */
  UUID id() {
    return id;
  }

  byte[] xml() {
    return Groot2Format.xml(tree);
  }

  @Override
  public synchronized void onTransition(Node node, Status from, Status to) {
    statuses[node.config().uid() - 1] =
        to == Status.IDLE ? (byte) (WAS + Groot2Format.code(from)) : Groot2Format.code(to);
    if (recording) {
      int place = (int) (transitions++ % MOST_TRANSITIONS);
      timesAndUids[place] = Groot2Format.timeAndUid(clock.nanos() - recordingSinceNanos, node);
      codes[place] = Groot2Format.code(to);
    }
  }

  synchronized byte[] statuses() {
    ByteBuffer buffer = ByteBuffer.allocate(3 * statuses.length).order(LITTLE_ENDIAN);
    for (int index = 0; index < statuses.length; index++) {
      buffer.putShort((short) (index + 1)).put(statuses[index]);
    }
    return buffer.array();
  }

  synchronized void startRecording() {
    recording = true;
    transitions = 0;
    recordingSinceNanos = clock.nanos();
  }

  synchronized void stopRecording() {
    recording = false;
  }

  /** The newest transitions since the last call. */
  synchronized byte[] takeTransitions() {
    int kept = (int) Math.min(transitions, MOST_TRANSITIONS);
    ByteBuffer buffer =
        ByteBuffer.allocate(Groot2Format.TRANSITION_BYTES * kept).order(LITTLE_ENDIAN);
    for (long number = transitions - kept; number < transitions; number++) {
      int place = (int) (number % MOST_TRANSITIONS);
      buffer.putLong(timesAndUids[place]).put(codes[place]);
    }
    transitions = 0;
    return buffer.array();
  }

  /** A MessagePack map of the blackboards that have these names. */
  byte[] blackboards(Set<String> wanted) throws IOException {
    JsonObject boards = new JsonObject();
    List<String> names = TreeDescription.scopeNames(tree);
    for (int scope = 0; scope < names.size(); scope++) {
      if (wanted.contains(names.get(scope))) {
        JsonObject board = new JsonObject();
        blackboards.values(scope).forEach((key, value) -> board.add(key, Values.toJson(value)));
        boards.add(names.get(scope), board);
      }
    }
    try (MessageBufferPacker packer = MessagePack.newDefaultBufferPacker()) {
      pack(boards, packer);
      return packer.toByteArray();
    }
  }

  private static void pack(JsonElement json, MessageBufferPacker packer) throws IOException {
    if (json instanceof JsonObject object) {
      packer.packMapHeader(object.size());
      for (Map.Entry<String, JsonElement> entry : object.entrySet()) {
        packer.packString(entry.getKey());
        pack(entry.getValue(), packer);
      }
    } else if (json instanceof JsonArray array) {
      packer.packArrayHeader(array.size());
      for (JsonElement element : array) {
        pack(element, packer);
      }
    } else if (!(json instanceof JsonPrimitive primitive)) {
      packer.packNil();
    } else if (primitive.isBoolean()) {
      packer.packBoolean(primitive.getAsBoolean());
    } else if (primitive.isString()) {
      packer.packString(primitive.getAsString());
    } else if (primitive.getAsString().matches("-?\\d{1,18}|\\d{19}")) {
      packer.packBigInteger(new BigInteger(primitive.getAsString()));
    } else {
      packer.packDouble(primitive.getAsDouble());
    }
  }
}
