package dev.belay.transport.rcl;

import java.util.List;
import java.util.Optional;

/** The graph as the middleware lists it. */
interface Directory {
  /**
   * A reader or a writer.
   *
   * @param gid in hexadecimal
   * @param node its node's full name; empty while that is not known
   */
  record End(String gid, String node, String type, Optional<String> typeHash, boolean reliable) {
    /** The columns are gid, namespace, node, type, hash and is reliable. */
    static End of(List<String> row) {
      // The RMWs put a word in capitals in place of a namespace that they do not know.
      String node =
          row.get(1).startsWith("/") ? (row.get(1) + "/" + row.get(2)).replace("//", "/") : "";
      String type = row.get(3).replaceFirst("^(\\w+)::(\\w+)::dds_::(\\w+)_$", "$1/$2/$3");
      return new End(
          row.get(0),
          node,
          type,
          Optional.of(row.get(4)).filter(hash -> !hash.isEmpty()),
          row.get(5).equals("1"));
    }

    /** On DDS, the gids of one participant's endpoints have the same prefix. */
    String participant() {
      return gid.substring(0, 24);
    }
  }

  /** The names of the topics or the services, including hidden ones. */
  List<String> names(boolean ofServices);

  /** A raw name is the middleware's own. */
  List<End> ends(String topic, boolean raw, boolean writers);
}
