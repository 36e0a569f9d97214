/** Values over time, looked up by bisection. */
export class Series {
  constructor() {
    this.times = [];
    this.values = [];
  }

  add(time, value) {
    this.times.push(Math.max(time, this.times.at(-1) ?? time));
    this.values.push(value);
  }

  /** The index of the last value at or before `time`, or -1. */
  indexAt(time) {
    let [low, high] = [0, this.times.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.times[middle] <= time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }

  at(time) {
    return this.values[this.indexAt(time)];
  }

  /** When the value that holds at `time` came. */
  timeAt(time) {
    return this.times[this.indexAt(time)];
  }

  last() {
    return this.values.at(-1);
  }
}
