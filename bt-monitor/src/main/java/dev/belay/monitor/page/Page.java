package dev.belay.monitor.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The page as one HTML text that needs nothing else, for both the live view and a report. Its
 * scripts stay modules, which an import map carries inside the page.
 *
 * @param beforeTrace the text up to where a report has its trace, gzipped and in Base64
 */
public record Page(String beforeTrace, String afterTrace) {
  private static final String LAYOUT_LIBRARY = "/META-INF/resources/webjars/d3-hierarchy/3.1.2/";
  private static final List<String> STYLES = List.of("page", "tree", "timeline", "panels");
  private static final Pattern IMPORT = Pattern.compile("from 'belay/([a-z-]+\\.js)'");

  /** Only the page's own scripts run, and they cannot turn text into markup. */
  private static final String HEAD =
      """
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; \
      form-action 'none'; img-src data:; connect-src 'self'; style-src 'nonce-%1$s'; \
      script-src 'nonce-%1$s'; require-trusted-types-for 'script'">
      <style nonce="%1$s">%2$s</style>
      <script nonce="%1$s">/* d3-hierarchy: %3$s */%4$s</script>
      <script nonce="%1$s" type="importmap">{"imports":%5$s}</script>
      <script nonce="%1$s" type="module">import 'belay/main.js';</script>
      """;

  static String live() throws IOException {
    Page page = assemble();
    return page.beforeTrace() + page.afterTrace();
  }

  public static Page assemble() throws IOException {
    StringBuilder styles = new StringBuilder();
    for (String name : STYLES) {
      styles.append(read(name + ".css"));
    }
    JsonObject modules = new JsonObject();
    addWithImports("main.js", modules);
    String head =
        HEAD.formatted(
            UUID.randomUUID(),
            styles,
            read(LAYOUT_LIBRARY + "LICENSE"),
            read(LAYOUT_LIBRARY + "dist/d3-hierarchy.min.js"),
            modules);
    String[] halves = read("page.html").split("<!-- trace -->", 2);
    return new Page(
        halves[0].replace("<!-- head -->", head) + "<script id=\"trace\" type=\"text/plain\">",
        "</script>" + halves[1]);
  }

  private static void addWithImports(String name, JsonObject modules) throws IOException {
    if (modules.has("belay/" + name)) {
      return;
    }
    String source = read(name);
    // The name is for the browser's debugger.
    byte[] named = (source + "//# sourceURL=belay/" + name).getBytes(UTF_8);
    modules.addProperty(
        "belay/" + name,
        "data:text/javascript;base64," + Base64.getEncoder().encodeToString(named));
    for (Matcher imported = IMPORT.matcher(source); imported.find(); ) {
      addWithImports(imported.group(1), modules);
    }
  }

  private static String read(String resource) throws IOException {
    // The layout library is in a jar of its own, which a class's own look-up misses on the module
    // path.
    try (InputStream in =
        resource.startsWith("/")
            ? Page.class.getClassLoader().getResourceAsStream(resource.substring(1))
            : Page.class.getResourceAsStream(resource)) {
      if (in == null) {
        throw new IOException(resource + " is missing from the class path");
      }
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
