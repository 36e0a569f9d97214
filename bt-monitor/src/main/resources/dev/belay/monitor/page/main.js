// Connects the source of the trace to the views.

import {renderBlackboards} from 'belay/blackboard-panel.js';
import {Cursor} from 'belay/cursor.js';
import {byId, onPress} from 'belay/dom.js';
import {renderGoals} from 'belay/goals-panel.js';
import {HaltsPanel} from 'belay/halts-panel.js';
import {Header} from 'belay/header.js';
import {MapPanel} from 'belay/map-panel.js';
import {NodePanel} from 'belay/node-panel.js';
import {Scrubber} from 'belay/scrubber.js';
import {followLive, readEmbedded} from 'belay/source.js';
import {Statistics} from 'belay/statistics.js';
import {Timeline} from 'belay/timeline.js';
import {Trace} from 'belay/trace.js';
import {TreeView} from 'belay/tree-view.js';

const embedded = byId('trace').textContent.trim();
// 'report', 'live', 'lost', or 'outdated' once a later command has answered without a tree.
let source = embedded ? 'report' : 'lost';
let trace = new Trace();
let frameRequested = false;

const cursor = new Cursor(requestFrame);
const header = new Header(cursor);
const tree = new TreeView(cursor);
const views = [
  new Timeline(cursor), new Scrubber(cursor), tree, new Statistics(cursor), new HaltsPanel(cursor),
  new NodePanel(cursor), new MapPanel(cursor)
];

function requestFrame() {
  if (frameRequested) return;
  frameRequested = true;
  requestAnimationFrame(() => {
    frameRequested = false;
    const frame = cursor.nextFrame(trace, source === 'live');
    header.render(frame, source);
    if (!frame) return;
    byId('waiting').hidden = true;
    views.forEach(view => view.render(frame));
    [renderGoals, renderBlackboards].forEach(render => render(frame));
  });
}

function showTab(name) {
  for (const tab of document.querySelectorAll('[data-tab]')) {
    tab.setAttribute('aria-pressed', tab.dataset.tab === name);
    byId(tab.dataset.tab).hidden = tab.dataset.tab !== name;
  }
  requestFrame();
}

onPress(document.body, 'tab', showTab);
onPress(document.body, 'node', uid => tree.reveal(cursor.frame.run.node(Number(uid))));
new ResizeObserver(requestFrame).observe(byId('stage'));

if (embedded) {
  const loading = new Trace();
  readEmbedded(embedded, events => events.forEach(event => loading.add(event))).then(() => {
    trace = loading;
    if (!trace.latestRun) byId('waiting').textContent = 'The tree in this trace cannot be read.';
    requestFrame();
  });
} else {
  // What the last connection showed stays up until the new one has caught up with a tree.
  let next;
  byId('waiting').textContent = 'Waiting for a tree to start…';
  followLive({
    connected() {
      next = new Trace();
    },
    events(events) {
      events.forEach(event => next.add(event));
      const caughtUp = events.some(({event}) => event === 'now' || event === 'closed');
      if (caughtUp && next !== trace && (next.latestRun || !trace.latestRun)) {
        const watched = trace.runs.get(cursor.runNumber);
        if (next.runs.get(cursor.runNumber)?.started !== watched?.started)
          cursor.showRun(undefined);
        trace = next;
      }
      if (next === trace) source = 'live';
      if (next !== trace && caughtUp) source = 'outdated';
      requestFrame();
    },
    disconnected() {
      if (source !== 'live') return;
      source = 'lost';
      requestFrame();
    },
  });
}
