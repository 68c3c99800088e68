// The spans of one series. Running totals make the cost of drawing them depend
// on the number of pixels, and not on the number of spans.

class Spans {
  /** `series.spans` has each span's gap and length, as LEB128 in base 64. */
  constructor(series, shift) {
    this.kind = series.kind;
    this.name = series.name;
    this.count = series.count;
    this.starts = new Float64Array(this.count);
    /** The cycles in all the spans before each. */
    this.totals = new Float64Array(this.count + 1);

    const bytes = atob(series.spans);
    let next = 0;
    const read = () => {
      for (let value = 0, weight = 1;; weight *= 128) {
        const byte = bytes.charCodeAt(next++);
        value += (byte & 127) * weight;
        if (byte < 128) return value;
      }
    };
    this.end = shift;
    for (let i = 0; i < this.count; ++i) {
      this.starts[i] = this.end + read();
      const length = read();
      this.totals[i + 1] = this.totals[i] + length;
      this.end = this.starts[i] + length;
    }
  }

  lengthOf(index) {
    return this.totals[index + 1] - this.totals[index];
  }

  /** Nothing if there is no such span. */
  at(index) {
    if (index < 0 || index >= this.count) return null;
    const start = this.starts[index];
    return {name: this.name, start, end: start + this.lengthOf(index)};
  }

  /** The last span that starts by this time, or -1. */
  lastBy(time) {
    let [low, high] = [-1, this.count];
    while (low + 1 < high) {
      const middle = (low + high) >> 1;
      if (this.starts[middle] <= time)
        low = middle;
      else
        high = middle;
    }
    return low;
  }

  /** The cycles that spans cover before this time. */
  cyclesBefore(time) {
    const index = this.lastBy(time);
    return index < 0 ? 0 :
                       this.totals[index] +
            Math.min(time - this.starts[index], this.lengthOf(index));
  }
}
