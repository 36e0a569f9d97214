/** Which run, moment and node the user is looking at. Every change asks for a new frame. */
export class Cursor {
  constructor(onChange) {
    this.onChange = onChange;
    // While these are undefined, the page follows the newest run and its end.
    this.runNumber = undefined;
    this.time = undefined;
    this.window = undefined;
    this.selectedUid = undefined;
    this.frame = undefined;
  }

  /** Works out what all views draw from. Undefined until there is a tree. */
  nextFrame(trace) {
    const run = trace.runs.get(this.runNumber) ?? trace.latestRun;
    if (!run) return undefined;
    const goals = trace.goalsOf(run);
    const end = Math.max(trace.endOf(run, goals), run.start);
    const time = Math.max(run.start, Math.min(this.time ?? end, end));
    const identity = `${run.number} ${run.started}`;
    const isNewRun = identity !== this.frame?.identity;
    if (isNewRun) this.selectedUid = this.window = undefined;
    const [states, history] = [run.statusesAt(time), run.historyUntil(time)];
    const selected = run.node(this.selectedUid);
    this.frame = {trace, run, identity, isNewRun, goals, end, time, states, selected, ...history};
    return this.frame;
  }

  /** Goes to a time in this run; undefined follows the newest events again. */
  seek(time) {
    this.time = time;
    this.runNumber = time === undefined ? undefined : this.frame.run.number;
    this.onChange();
  }

  showRun(number) {
    this.runNumber = number;
    this.time = undefined;
    this.onChange();
  }

  /** Shows `[from, to]` in the timeline; undefined shows the whole run. */
  zoom(window) {
    this.window = window;
    this.onChange();
  }

  select(uid) {
    this.selectedUid = uid;
    this.onChange();
  }
}
