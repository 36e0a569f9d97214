// Where the trace comes from: the page itself in a report, and the server in the live page.

// A run that fails at once has a server for only a moment.
const RETRY_MS = 250;

// The server sends the time ten times a second. A cut connection may never report an error.
const [SILENT_AFTER_MS, GIVE_UP_AFTER_MS] = [1500, 10000];

// After this many events the page starts again from the server's backlog, so that its memory stays
// bounded.
const MOST_LIVE_EVENTS = 1e6;

const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;

/** An integer that a double would change becomes a string of its digits. */
function parseExactly(line) {
  const isTooLarge = token => /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
  const quoted = token => isTooLarge(token) ? `"${token}"` : token;
  return JSON.parse(/[:,[]\s*-?\d{16}/.test(line) ? line.replace(STRING_OR_NUMBER, quoted) : line);
}

/** Yields a stream's events in batches. A line that cannot be read becomes a `damaged` event. */
async function* batches(bytes) {
  const reader = bytes.pipeThrough(new TextDecoderStream()).getReader();
  const parse = lines => lines.filter(line => line.trim()).map(line => {
    try {
      return parseExactly(line) ?? {event: 'damaged'};
    } catch (error) {
      return {event: 'damaged'};
    }
  });
  let rest = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop();
    yield parse(lines);
  }
  yield parse([rest]);
}

/** Reads a trace that is gzipped and in Base64. */
export async function readEmbedded(base64, onEvents) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((zero, index) => text.charCodeAt(index));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  for await (const events of batches(stream)) onEvents(events);
}

async function followOnce(listener) {
  const abort = new AbortController();
  let timers = [];
  const expectNews = () => {
    timers.forEach(clearTimeout);
    timers = [
      setTimeout(listener.disconnected, SILENT_AFTER_MS),
      setTimeout(() => abort.abort(), GIVE_UP_AFTER_MS),
    ];
  };
  try {
    expectNews();
    const response = await fetch('trace', {signal: abort.signal});
    if (!response.ok) return false;
    listener.connected();
    let received = 0;
    for await (const events of batches(response.body)) {
      listener.events(events);
      expectNews();
      received += events.length;
      if (received > MOST_LIVE_EVENTS) return true;
    }
    return false;
  } catch (disconnected) {
    return false;
  } finally {
    timers.forEach(clearTimeout);
    abort.abort();
  }
}

/**
 * Follows the server forever, through its restarts. Each connection begins a new trace. A silent
 * connection counts as `disconnected` until its next `events`.
 */
export async function followLive(listener) {
  for (;;) {
    if (!await followOnce(listener)) {
      listener.disconnected();
      await new Promise(resume => setTimeout(resume, RETRY_MS));
    }
  }
}
