package dev.belay.transport.fastdds;

import dev.belay.ros2.transport.TransportException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/**
 * A node's security enclave.
 *
 * @param properties what turns on DDS Security with the enclave's files; empty if security is off
 */
record Enclave(String name, Map<String, String> properties) {
  private static final String IDENTITY = "dds.sec.auth.builtin.PKI-DH.";
  private static final String ACCESS = "dds.sec.access.builtin.Access-Permissions.";

  /**
   * Reads ROS 2's security variables. Whatever {@code ROS_SECURITY_STRATEGY} says, a keystore that
   * cannot be used is an error and never a reason to join unsecured.
   */
  static Enclave of(Map<String, String> environment) {
    String override = environment.getOrDefault("ROS_SECURITY_ENCLAVE_OVERRIDE", "");
    String name = override.isEmpty() ? "/" : override;
    String enable = environment.getOrDefault("ROS_SECURITY_ENABLE", "").strip();
    if (enable.matches("(?i)|false|0")) {
      return new Enclave(name, Map.of());
    }
    if (!enable.equals("true")) {
      // ROS 2 treats "True" or "1" as off, which the user is unlikely to mean.
      throw new TransportException(
          "ROS_SECURITY_ENABLE is \"" + enable + "\", which is not true or false");
    }
    String keystore = environment.getOrDefault("ROS_SECURITY_KEYSTORE", "");
    if (keystore.isEmpty()) {
      throw new TransportException("ROS security is enabled, and ROS_SECURITY_KEYSTORE is not set");
    }
    Path folder = Path.of(keystore, "enclaves", name).toAbsolutePath();
    Map<String, String> properties = new TreeMap<>();
    properties.put("dds.sec.auth.plugin", "builtin.PKI-DH");
    properties.put("dds.sec.access.plugin", "builtin.Access-Permissions");
    properties.put("dds.sec.crypto.plugin", "builtin.AES-GCM-GMAC");
    properties.put(IDENTITY + "identity_ca", uri(folder, "identity_ca.cert.pem"));
    properties.put(IDENTITY + "identity_certificate", uri(folder, "cert.pem"));
    properties.put(IDENTITY + "private_key", uri(folder, "key.pem"));
    properties.put(ACCESS + "permissions_ca", uri(folder, "permissions_ca.cert.pem"));
    properties.put(ACCESS + "governance", uri(folder, "governance.p7s"));
    properties.put(ACCESS + "permissions", uri(folder, "permissions.p7s"));
    if (Files.exists(folder.resolve("crl.pem"))) {
      properties.put(IDENTITY + "identity_crl", uri(folder, "crl.pem"));
    }
    return new Enclave(name, properties);
  }

  private static String uri(Path folder, String name) {
    Path file = folder.resolve(name);
    if (!Files.isReadable(file)) {
      throw new TransportException("ROS security is enabled, and " + file + " cannot be read");
    }
    // Fast DDS cuts off the scheme and undoes no escapes.
    return "file://" + file;
  }
}
