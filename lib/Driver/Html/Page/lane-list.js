// Lanes under a ruler, and a line that reads out a span. Only the lanes in
// sight are drawn.

const originOf = group => group.predicted ? 'predicted' : 'measured';
/** A pointer that moves further than this while it is pressed drags. */
const clickPixels = 4;
const printedPixels = 1000;

class LaneList {
  /** Each has a `lane`, its `canvas` and its `element`. */
  rows = new Map();
  groups = [];
  inSight = new Set();
  /** The row and the `x` that the pointer is at. */
  pointer = null;
  /** The row, the `time` and the `span` that a key or a click has picked. */
  picked = null;
  axis = html('div', {class: 'axis'});
  marker = html('i', {class: 'marker'});
  readout = html('output', {class: 'readout'});

  constructor(timeline, lanes) {
    this.timeline = timeline;
    this.view = html(
        'div', {
          class: 'lanes',
          tabindex: 0,
          role: 'group',
          'aria-label':
              'Lanes: up and down pick a lane, N and P its next and previous span'
        },
        html(
            'div', {class: 'lane ruler'}, html('span', {}, 'cycles'),
            this.axis),
        [...Map.groupBy(lanes, lane => lane.group)].map(
            each => this.groupView(...each)));
    this.observers = [
      new IntersectionObserver(entries => {
        for (const {target, isIntersecting} of entries)
          isIntersecting ? this.inSight.add(target) :
                           this.inSight.delete(target);
        timeline.redraw();
      }),
      new ResizeObserver(() => timeline.redraw())
    ];
    for (const canvas of this.rows.keys()) this.observers[0].observe(canvas);
    this.observers[1].observe(this.axis);
    this.followPointer();
    timeline.lists.add(this);
  }

  remove() {
    this.observers.forEach(observer => observer.disconnect());
    this.timeline.lists.delete(this);
  }

  groupView(group, lanes) {
    // The grid and the list of fifos are the keyboard's way to these.
    const name = (key, text) =>
        html('span', {...choosable(key), tabindex: null}, text);
    const rows = lanes.map(lane => {
      const canvas = html('canvas', {role: 'img', 'aria-label': lane.name});
      const element = html(
          'div', {class: 'lane'}, name(lane.key, lane.label),
          html('div', {class: 'track'}, canvas));
      this.rows.set(canvas, {lane, canvas, element});
      return element;
    });
    const element = html(
        'div', {class: 'group', 'data-key': tileKey(group.tile)},
        html(
            'h3', {}, name(tileKey(group.tile), group.name),
            html('span', {class: 'rule'}, originOf(group))),
        rows);
    this.groups.push({element, rows});
    return element;
  }

  shownRows() {
    return [...this.rows.values()].filter(row => !row.element.hidden);
  }

  filter(wanted) {
    for (const {lane, element} of this.rows.values())
      element.hidden = !wanted(lane);
    for (const {element, rows} of this.groups)
      element.hidden = rows.every(row => row.hidden);
    if (this.picked?.row.element.hidden) this.picked = null;
    this.timeline.redraw();
  }

  /** Lights the lanes of what is chosen, and scrolls the list to the first. */
  followChoice() {
    for (const {lane, element} of this.rows.values())
      element.classList.toggle('lit', lane.keys.has(chosen));
    const first = this.shownRows().find(row => row.lane.keys.has(chosen));
    if (first && !this.view.contains(chosenWith))
      this.view.scrollTop =
          first.element.offsetTop - 3 * this.axis.offsetHeight;
  }

  shareAt(x) {
    const {left, width} = this.axis.getBoundingClientRect();
    return clamp((x - left) / width, 0, 1);
  }

  /** The time and the span under the pointer. */
  pointedAt() {
    const {from, width} = this.timeline;
    const {row, x} = this.pointer;
    const time = from + this.shareAt(x) * width;
    return {
      row,
      time,
      span: row.lane.spanNear(time, 2 * width / this.axis.clientWidth)
    };
  }

  followPointer() {
    const {view, timeline} = this;
    let drag = null;
    const on = (type, action) => view.addEventListener(type, event => {
      action(event);
      this.read();
    });
    const point = event => {
      const row = this.rows.get(event.target);
      this.pointer = row && {row, x: event.clientX};
    };
    on('pointerdown', event => {
      point(event);
      if (!this.pointer || event.button !== 0) return;
      // The lane then gets the moves, wherever the pointer goes.
      event.target.setPointerCapture(event.pointerId);
      drag = {x: event.clientX, from: timeline.from, hasMoved: false};
    });
    on('pointermove', event => {
      point(event);
      if (!drag) return;
      const pixels = drag.x - event.clientX;
      drag.hasMoved ||= Math.abs(pixels) > clickPixels;
      if (drag.hasMoved)
        timeline.show(
            drag.from + timeline.width * pixels / this.axis.clientWidth,
            timeline.width);
    });
    on('pointerup', () => {
      if (drag && !drag.hasMoved && this.pointer)
        this.picked = this.pointedAt();
      drag = null;
    });
    on('pointercancel', () => drag = null);
    on('pointerover', point);
    on('pointerleave', () => this.pointer = null);
    view.addEventListener('wheel', event => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      timeline.zoom(
          1.005 ** clamp(event.deltaY, -100, 100), this.shareAt(event.clientX));
    }, {passive: false});
  }

  /** Picks a span with the keyboard, and brings it into view. */
  pick(row, span, time = span?.start) {
    if (!span) return;
    [this.picked, this.pointer] = [{row, span, time}, null];
    const {from, width} = this.timeline;
    if (span.end <= from || span.start >= from + width)
      this.timeline.show(span.start - width / 2, width);
    row.element.scrollIntoView({block: 'nearest'});
    this.read();
  }

  /** Takes the keys that are pressed anywhere in `area`. */
  followKeys(area) {
    const {timeline} = this;
    const inLane = (offset) => {
      const rows = this.shownRows().filter(row => row.lane.spanAfter(-1));
      const row = !this.picked ?
          rows.find(each => this.inSight.has(each.canvas)) ?? rows[0] :
          rows[rows.indexOf(this.picked.row) + offset];
      const time = this.picked?.time ?? timeline.from;
      if (row) this.pick(row, row.lane.spanNear(time, Infinity), time);
    };
    const along = find => () => this.picked ?
        this.pick(
            this.picked.row,
            find(
                this.picked.row.lane,
                this.picked.span?.start ?? this.picked.time)) :
        inLane(0);
    listenForKeys(area, {
      ArrowUp: () => inLane(-1),
      ArrowDown: () => inLane(1),
      ArrowLeft: () => timeline.pan(-0.2),
      ArrowRight: () => timeline.pan(0.2),
      n: along((lane, time) => lane.spanAfter(time)),
      p: along((lane, time) => lane.spanBefore(time)),
      Home: along(lane => lane.spanAfter(-1)),
      End: along(lane => lane.spanBefore(Infinity)),
      z: () => this.picked?.span && timeline.zoomTo(this.picked.span),
    });
  }

  /** Says what is under the pointer, or else what is picked. */
  read() {
    const {from, width} = this.timeline;
    const {row, time, span} =
        (this.pointer ? this.pointedAt() : this.picked) ?? {};
    const text = !row ? '' :
        span          ? row.lane.describe(span) :
                        `${row.lane.name}: nothing at cycle ${grouped(time)}`;
    if (text !== this.readout.textContent) this.readout.textContent = text;
    if (!span || span.end <= from || span.start >= from + width)
      return this.marker.remove();
    const percent = cycle => 100 * clamp((cycle - from) / width, 0, 1);
    this.marker.style.left = `${percent(span.start)}%`;
    this.marker.style.right = `${100 - percent(span.end)}%`;
    if (this.marker.previousSibling !== row.canvas)
      row.canvas.after(this.marker);
  }

  draw(colours, onPaper) {
    if (!onPaper && this.axis.clientWidth === 0) return;
    const pixels = onPaper ?
        printedPixels :
        Math.round(this.axis.clientWidth * devicePixelRatio);
    this.drawAxis(onPaper ? printedPixels / 2 : this.axis.clientWidth);
    for (const canvas of onPaper ? this.shownRows().map(row => row.canvas) :
                                   this.inSight)
      this.rows.get(canvas).lane.draw(canvas, pixels, this.timeline, colours);
    this.read();
  }

  drawAxis(pixels) {
    const {from, width} = this.timeline;
    const least = Math.max(width * 100 / pixels, 1);
    const power = 10 ** Math.floor(Math.log10(least));
    const step = [1, 2, 5, 10].map(n => n * power).find(n => n >= least);
    this.axis.replaceChildren();
    // The last pixels have no room for a whole number.
    const end = from + width * (1 - 64 / pixels);
    for (let tick = Math.ceil(from / step) * step; tick < end; tick += step)
      this.axis.append(html(
          'span', {style: `left: ${100 * (tick - from) / width}%`},
          grouped(Math.abs(tick))));
  }
}
