// One lane of the timeline: finding its spans, and drawing them.

/** The item for which `measure` is least. Those that are null do not count. */
function leastBy(items, measure) {
  return items.filter(Boolean).reduce(
      (best, each) => !best || measure(each) < measure(best) ? each : best,
      null);
}

class Lane {
  constructor(lane, group) {
    this.name = lane.name;
    this.group = group;
    /** Without the tile, which its group names. */
    this.label = group.tile ?
        lane.name.replace(
            new RegExp(` (on|of) tile \\(${group.tile.join(', ')}\\)`), '') :
        lane.name;
    this.series = lane.series.map(each => new Spans(each, group.shift));
    this.critical = this.series.find(spans => spans.kind === 'critical');
    this.states = this.series.filter(spans => spans !== this.critical);

    const kernels = group.tile ? kernelsOf(lane) : [];
    /** What a click on its name chooses. */
    this.key = lane.name === hostKey ?
        hostKey :
        keysIn(lane.name).find(key => key.startsWith('fifo')) ??
            tileKey(group.tile);
    this.keys = new Set(
        unique([this.key, tileKey(group.tile), ...kernels.map(kernelKey)]));
    this.words = [
      group.name, originOf(group), lane.name, ...kernels
    ].join(' ').toLowerCase();
  }

  /** The nearest span, if it is at most so many cycles away. */
  spanNear(time, reach) {
    const distance = ({start, end}) => time < start ? start - time :
        time < end                                  ? -1 :
                                                      time - end;
    const nearest = leastBy(
        [
          ...this.states.map(spans => spans.at(spans.lastBy(time))),
          this.spanAfter(time)
        ],
        distance);
    return nearest && distance(nearest) <= reach ? nearest : null;
  }

  spanAfter(time) {
    return leastBy(
        this.states.map(spans => spans.at(spans.lastBy(time) + 1)),
        span => span.start);
  }

  spanBefore(time) {
    return leastBy(
        this.states.map(spans => spans.at(spans.lastBy(time - 1))),
        span => -span.start);
  }

  describe({name, start, end}) {
    const isCritical =
        this.critical?.cyclesBefore(end) > this.critical?.cyclesBefore(start);
    return `${this.name}: ${name === this.name ? '' : `${name}, `}${
        counted(end - start, 'cycle')} from ${grouped(start)}${
        isCritical ? ', on the critical path' : ''}`;
  }

  /** The pixels at which wide calls start, so that they can be told apart. */
  * callStarts(from, cycles, pixels) {
    const wide = 8;
    for (const spans of this.states.filter(each => each.kind === 'compute'))
      for (let x = 0; x < pixels; x += wide) {
        const span = spans.at(spans.lastBy(from + x * cycles));
        if (span && span.end - span.start >= wide * cycles)
          yield Math.round((span.start - from) / cycles);
      }
  }

  draw(canvas, pixels, {from, width}, colours) {
    const height = Math.round(16 * devicePixelRatio);
    Object.assign(canvas, {width: pixels, height});
    const context = canvas.getContext('2d');
    const cycles = width / pixels;
    // They are left out, as Chromium prints a blank page for any `clearRect`.
    const gaps = new Set(this.callStarts(from, cycles, pixels));
    const filled = new Int32Array(pixels);
    for (const spans of this.series) {
      context.fillStyle = colours.get(spans.kind);
      let before = spans.cyclesBefore(from);
      // Neighbouring bars that are alike make one rectangle.
      let run = {x: 0, top: 0, bar: 0};
      const endRun = x => {
        if (run.bar > 0) context.fillRect(run.x, run.top, x - run.x, run.bar);
      };
      for (let x = 0; x < pixels; ++x) {
        const after = spans.cyclesBefore(from + (x + 1) * cycles);
        const isGap = spans !== this.critical && gaps.has(x);
        const share = isGap ? 0 : (after - before) / cycles;
        before = after;
        let top = 0;
        let bar = share > 0 ? height / 4 : 0;
        if (share > 0 && spans.kind !== 'critical') {
          // What is rare must still be seen.
          bar = Math.round(Math.max(share, filled[x] > 0 ? 0 : 1 / 8) * height);
          filled[x] += bar;
          top = height - filled[x];
        }
        if (top !== run.top || bar !== run.bar) {
          endRun(x);
          run = {x, top, bar};
        }
      }
      endRun(pixels);
    }
  }
}
