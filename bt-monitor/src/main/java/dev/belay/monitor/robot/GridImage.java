package dev.belay.monitor.robot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;

/**
 * An occupancy grid as a picture. The PNG is made here, since a robot's Java may have no desktop
 * module.
 *
 * @param step how many cells lie along a pixel's side
 * @param png in Base64; its top row is the grid's last
 */
record GridImage(int width, int height, int step, String png) {
  private static final int MOST_PIXELS_A_SIDE = 1024;

  /** A cell is occupied from this percentage on, as in the default of Nav2's map server. */
  private static final int OCCUPIED_FROM = 65;

  // Where cells share a pixel the highest wins, so that thin walls stay.
  private static final byte UNKNOWN = 0;
  private static final byte FREE = 1;
  private static final byte OCCUPIED = 2;

  /** Greys that show on a light page and on a dark one, since free space is transparent. */
  private static final byte[] COLOURS = HexFormat.of().parseHex("7b8494" + "ffffff" + "6b7484");

  private static final byte[] OPACITIES = HexFormat.of().parseHex("30" + "00" + "ff");

  /** There must be {@code columns * rows} cells, and at least one. */
  static GridImage of(int columns, int rows, byte[] cells) {
    int step = (Math.max(columns, rows) - 1) / MOST_PIXELS_A_SIDE + 1;
    int width = (columns - 1) / step + 1;
    int height = (rows - 1) / step + 1;
    // Each line begins with a zero, which says that it is not filtered.
    byte[] lines = new byte[height * (width + 1)];
    for (int row = 0; row < rows; row++) {
      int first = (height - 1 - row / step) * (width + 1) + 1;
      for (int column = 0; column < columns; column++) {
        byte cell = cells[row * columns + column];
        byte look = cell < 0 ? UNKNOWN : cell < OCCUPIED_FROM ? FREE : OCCUPIED;
        int pixel = first + column / step;
        lines[pixel] = (byte) Math.max(lines[pixel], look);
      }
    }
    return new GridImage(
        width, height, step, Base64.getEncoder().encodeToString(encode(width, height, lines)));
  }

  private static byte[] encode(int width, int height, byte[] lines) {
    var packed = new ByteArrayOutputStream();
    try (var out = new DeflaterOutputStream(packed)) {
      out.write(lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    byte[] eightBitPalette = {8, 3, 0, 0, 0};
    var png = new ByteArrayOutputStream();
    png.writeBytes(HexFormat.of().parseHex("89504e470d0a1a0a"));
    png.writeBytes(
        chunk(
            "IHDR",
            ByteBuffer.allocate(13).putInt(width).putInt(height).put(eightBitPalette).array()));
    png.writeBytes(chunk("PLTE", COLOURS));
    png.writeBytes(chunk("tRNS", OPACITIES));
    png.writeBytes(chunk("IDAT", packed.toByteArray()));
    png.writeBytes(chunk("IEND", new byte[0]));
    return png.toByteArray();
  }

  private static byte[] chunk(String name, byte[] data) {
    byte[] chunk = new byte[data.length + 12];
    ByteBuffer buffer = ByteBuffer.wrap(chunk);
    buffer.putInt(data.length).put(name.getBytes(ISO_8859_1)).put(data);
    var check = new CRC32();
    check.update(chunk, 4, data.length + 4);
    buffer.putInt((int) check.getValue());
    return chunk;
  }
}
