// Lanes of spans on one axis that zooms. Only the lanes in sight are drawn.

const kindNames = {
  compute: 'computing',
  move: 'moving data',
  wait: 'waiting',
  event: 'other',
  missing: 'not known',
  critical: 'critical path'
};
const fewestCycles = 20;

class Timeline {
  /** The series of each lane, by its canvas. */
  lanes = new Map();
  inSight = new Set();
  swatches = new Map();
  cycles = fewestCycles;
  from = 0;
  axis = html('div', {class: 'axis'});
  range = html('output', {id: 'range'});
  readout = html('span', {class: 'readout'});

  constructor(groups) {
    this.view = html(
        'div', {
          class: 'lanes',
          tabindex: 0,
          role: 'group',
          'aria-label':
              'Timeline: + and - zoom, left and right move, 0 shows all'
        },
        html(
            'div', {class: 'lane ruler'}, html('span', {}, 'cycles'),
            this.axis),
        groups.map(group => this.groupView(group)));
    this.width = this.cycles;
    const sight = new IntersectionObserver(entries => {
      for (const {target, isIntersecting} of entries)
        isIntersecting ? this.inSight.add(target) : this.inSight.delete(target);
      this.redraw();
    });
    for (const canvas of this.lanes.keys()) sight.observe(canvas);
    new ResizeObserver(() => this.redraw()).observe(this.axis);
    this.listen();
  }

  groupView(group) {
    const origin = group.predicted ? 'predicted' : 'measured';
    this.cycles = Math.max(this.cycles, group.shift + group.cycles);
    const lanes = group.lanes.map(lane => {
      const series = lane.series.map(each => new Spans(each, group.shift));
      const canvas = html('canvas', {role: 'img', 'aria-label': lane.name});
      this.lanes.set(canvas, series);
      for (const {kind, end} of series) {
        this.cycles = Math.max(this.cycles, end);
        this.swatches.set(kind, html('i', {class: `swatch ${kind}`}));
      }
      const key = keysIn(lane.name).find(each => each.startsWith('fifo'));
      return html(
          'div', {class: 'lane', 'data-key': key},
          html('span', {title: lane.name, ...choosable(key)}, lane.name),
          canvas);
    });
    return html(
        'div', {class: 'group', 'data-key': tileKey(group.tile)},
        html(
            'h3', {}, html('span', choosable(tileKey(group.tile)), group.name),
            html('span', {class: 'rule'}, origin)),
        lanes);
  }

  controls() {
    const button = (text, action) => {
      const element = html('button', {type: 'button'}, text);
      element.addEventListener('click', action);
      return element;
    };
    return [
      html(
          'p', {class: 'legend'}, button('Zoom in', () => this.zoom(0.5)),
          button('Zoom out', () => this.zoom(2)),
          button('All', () => this.show(0, this.cycles)), this.range,
          Object.entries(kindNames).map(
              ([kind, name]) => this.swatches.has(kind) &&
                  html('span', {}, this.swatches.get(kind), name))),
      this.view,
      html(
          'p', {class: 'legend'},
          'Drag or ← → to move; Ctrl and the wheel, or + and −, to zoom. ' +
              'A bar’s height is its share of the cycles in that pixel.',
          this.readout)
    ];
  }

  show(from, width) {
    this.width = clamp(width, fewestCycles, this.cycles);
    this.from = clamp(from, 0, this.cycles - this.width);
    this.redraw();
  }

  /** What is at `share` of the width stays there. */
  zoom(factor, share = 0.5) {
    const width = clamp(this.width * factor, fewestCycles, this.cycles);
    this.show(this.from + (this.width - width) * share, width);
  }

  pan(share) {
    this.show(this.from + this.width * share, this.width);
  }

  listen() {
    const shareAt = event => {
      const {left, width} = this.axis.getBoundingClientRect();
      return clamp((event.clientX - left) / width, 0, 1);
    };
    const keys = {
      '+': () => this.zoom(0.5),
      '=': () => this.zoom(0.5),
      '-': () => this.zoom(2),
      '0': () => this.show(0, this.cycles),
      ArrowLeft: () => this.pan(-0.2),
      ArrowRight: () => this.pan(0.2),
    };
    this.view.addEventListener('keydown', event => {
      if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey)
        return;
      event.preventDefault();
      keys[event.key]();
    });
    this.view.addEventListener('wheel', event => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoom(1.005 ** clamp(event.deltaY, -100, 100), shareAt(event));
    }, {passive: false});
    let last = 0;
    this.view.addEventListener('pointermove', event => {
      const share = shareAt(event);
      const series = this.lanes.get(event.target);
      if (series && event.buttons === 1)
        this.pan(last - share);
      else if (series)
        this.describe(series, this.from + share * this.width);
      last = share;
    });
  }

  describe(series, time) {
    const pixel = this.width / this.axis.clientWidth;
    const texts = series.flatMap(spans => {
      const index = spans.lastBy(time + pixel);
      const [start, length] = [spans.starts[index], spans.lengthOf(index)];
      return index >= 0 && start + length > time - pixel ?
          `${spans.name}: ${counted(length, 'cycle')} from ${grouped(start)}` :
          [];
    });
    this.readout.textContent = texts.join('; ') || `cycle ${grouped(time)}`;
  }

  redraw() {
    this.range.textContent =
        `cycles ${grouped(this.from)} to ${grouped(this.from + this.width)}`;
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      const pixels = Math.round(this.axis.clientWidth * devicePixelRatio);
      const colours = new Map([...this.swatches].map(
          ([kind,
            swatch]) => [kind, getComputedStyle(swatch).backgroundColor]));
      this.drawAxis();
      for (const canvas of this.inSight) this.drawLane(canvas, pixels, colours);
    });
  }

  drawAxis() {
    const least = Math.max(this.width * 110 / this.axis.clientWidth, 1);
    const power = 10 ** Math.floor(Math.log10(least));
    const step = [1, 2, 5, 10].map(n => n * power).find(n => n >= least);
    this.axis.replaceChildren();
    for (let tick = Math.ceil(this.from / step) * step;
         tick < this.from + this.width; tick += step)
      this.axis.append(html(
          'span', {style: `left: ${100 * (tick - this.from) / this.width}%`},
          grouped(tick)));
  }

  drawLane(canvas, pixels, colours) {
    const height = Math.round(16 * devicePixelRatio);
    Object.assign(canvas, {width: pixels, height});
    const context = canvas.getContext('2d');
    const cycles = this.width / pixels;
    const filled = new Int32Array(pixels);
    for (const spans of this.lanes.get(canvas)) {
      context.fillStyle = colours.get(spans.kind);
      let before = spans.cyclesBefore(this.from);
      // Neighbouring bars that are alike make one rectangle.
      let run = {x: 0, top: 0, bar: 0};
      const endRun = x => {
        if (run.bar > 0) context.fillRect(run.x, run.top, x - run.x, run.bar);
      };
      for (let x = 0; x < pixels; ++x) {
        const after = spans.cyclesBefore(this.from + (x + 1) * cycles);
        const share = (after - before) / cycles;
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

/** Gives a function that draws it again. */
function showTimeline() {
  if (data.timeline.length === 0) return () => {};
  const timeline = new Timeline(data.timeline);
  showSection('timeline', timeline.controls());
  return () => timeline.redraw();
}
