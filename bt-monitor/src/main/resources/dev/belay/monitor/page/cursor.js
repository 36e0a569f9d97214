/** Which run, moment and node the user is looking at. Every change asks for a new frame. */
export class Cursor {
  constructor(onChange) {
    this.onChange = onChange;
    // While these are undefined, the page follows the newest run and its end.
    this.runNumber = undefined;
    this.time = undefined;
    this.window = undefined;
    this.selectedUid = undefined;
    // The number of a halt or a pause to show in full; the two are counted together.
    this.openedStop = undefined;
    this.frame = undefined;
  }

  /** Works out what all views draw from. Undefined until there is a tree. */
  nextFrame(trace, isConnected) {
    const run = trace.runs.get(this.runNumber) ?? trace.latestRun;
    if (!run) return undefined;
    const goals = trace.goalsOf(run);
    const end = Math.max(trace.endOf(run, goals), run.start);
    // A summary gives only the state at its end, and would be wrong for any earlier time.
    const earliest = Math.max(run.start, trace.trimmedUntil ?? run.start);
    const time = Math.min(Math.max(earliest, this.time ?? end), end);
    const identity = `${run.number} ${run.started}`;
    const isNewRun = identity !== this.frame?.identity;
    if (isNewRun) this.selectedUid = this.window = this.openedStop = undefined;
    const history = run.historyUntil(time);
    const opened = stops => stops.find(stop => stop.id === this.openedStop) ?? stops.at(-1);
    this.frame = {
      trace,
      run,
      identity,
      isNewRun,
      goals,
      end,
      time,
      // Whether this frame shows the newest known moment, and whether no more events will come.
      isNewest: this.time === undefined && run === trace.latestRun,
      isCutOff: !isConnected || trace.closed,
      states: run.statusesAt(time),
      selected: run.node(this.selectedUid),
      ...history,
      halt: opened(history.halts),
      pause: opened(history.pauses),
    };
    return this.frame;
  }

  /** Goes to a time in this run. From its end on, the page follows new events again. */
  seek(time) {
    const {trace, run, end} = this.frame;
    this.time = time < end ? time : undefined;
    this.runNumber = time >= end && run === trace.latestRun ? undefined : run.number;
    this.openedStop = undefined;
    this.onChange();
  }

  /** Goes to the end of a run; undefined follows the newest. */
  showRun(number) {
    this.runNumber = number;
    this.time = this.openedStop = undefined;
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

  openStop(id) {
    this.openedStop = id;
    this.onChange();
  }
}
