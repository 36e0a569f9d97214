// Where the trace comes from: the page itself in a report, and the server in the live page.

const RETRY_MS = 1000;

// The page then starts again from the server's backlog, so that its memory stays bounded.
const MOST_LIVE_EVENTS = 1e6;

/** Yields a stream's events in batches. A line that cannot be read becomes a `damaged` event. */
async function* batches(bytes) {
  const reader = bytes.pipeThrough(new TextDecoderStream()).getReader();
  const parse = lines => lines.filter(line => line.trim()).map(line => {
    try {
      return JSON.parse(line) ?? {event: 'damaged'};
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
  try {
    const response = await fetch('trace', {signal: abort.signal});
    if (!response.ok) return false;
    listener.connected();
    let received = 0;
    for await (const events of batches(response.body)) {
      listener.events(events);
      received += events.length;
      if (received > MOST_LIVE_EVENTS) return true;
    }
    return false;
  } catch (disconnected) {
    return false;
  } finally {
    abort.abort();
  }
}

/** Follows the server for good, through its restarts. Each connection begins a trace afresh. */
export async function followLive(listener) {
  for (;;) {
    if (!await followOnce(listener)) {
      listener.disconnected();
      await new Promise(resume => setTimeout(resume, RETRY_MS));
    }
  }
}
