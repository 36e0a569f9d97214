package dev.belay.monitor.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import dev.belay.monitor.output.OutputFile;
import java.io.IOException;
import java.nio.file.Path;

/** A trace as a file of JSON Lines. */
public final class TraceFile implements TraceSink {
  private final OutputFile file;

  public TraceFile(Path path) throws IOException {
    OutputFile.check(path, "{\"format\":\"" + TraceWriter.FORMAT + "\"");
    file = new OutputFile(path);
  }

  @Override
  public String name() {
    return "trace";
  }

  @Override
  public void write(JsonObject line) {
    file.write((line + "\n").getBytes(UTF_8));
  }

  @Override
  public void flush(long micros) {
    file.flush();
  }

  @Override
  public void close() {
    file.close();
  }
}
