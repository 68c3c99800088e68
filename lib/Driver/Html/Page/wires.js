// Lays the grid out. A flow runs along the gutter to the right of its source,
// and crosses to other columns above its receivers' row. That is a drawing, and
// not the way that a router would choose.

const tileWidth = 124;
const tileHeight = 62;
const wireGap = 6;
const gutterMargin = 12;

/**
 * Hands out places side by side, and reuses one where stretches do not meet.
 */
class Gutter {
  tracks = [];

  take(...ends) {
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    let index = this.tracks.findIndex(
        track => track.every(([from, to]) => to < low || from > high));
    if (index < 0) index = this.tracks.push([]) - 1;
    this.tracks[index].push([low, high]);
    return gutterMargin + index * wireGap;
  }

  get size() {
    return 2 * gutterMargin + Math.max(this.tracks.length - 1, 1) * wireGap;
  }
}

/**
 * Gives the size, each tile's corner, and each flow's paths, for a grid that
 * has room for these places.
 */
function layOut(array, places) {
  const columns =
      [...new Set(places.map(([column]) => column))].sort((a, b) => a - b);
  const top = Math.max(0, ...places.map(([, row]) => row));
  const right = new Map(columns.map(column => [column, new Gutter()]));
  const above = Array.from({length: top + 1}, () => new Gutter());

  // A plug's place on its edge is known only once all are counted.
  const edges = new Map();
  const plug = (tile, edge) => {
    const key = `${tile} ${edge}`;
    const index = edges.get(key) ?? 0;
    edges.set(key, index + 1);
    return () => (index + 1) / (edges.get(key) + 1);
  };
  const plans = array.flows.map(flow => {
    const [column, row] = flow.from;
    const away = flow.to.filter(tile => tile[0] !== column);
    const crossings = new Map();
    for (const each of new Set(away.map(tile => tile[1])))
      crossings.set(
          each,
          above[each].take(
              column + 0.5,
              ...away.filter(t => t[1] === each).map(tile => tile[0])));
    return {
      flow,
      crossings,
      trunk: right.get(column).take(
          row, ...flow.to.map(([c, r]) => c === column ? r : r + 0.5)),
      source: plug(flow.from, 'right'),
      sinks: flow.to.map(t => plug(t, t[0] === column ? 'right' : 'top')),
    };
  });

  const xs = new Map();
  let width = 2 * gutterMargin;
  for (const column of columns) {
    xs.set(column, width);
    width += tileWidth + right.get(column).size;
  }
  const ys = [];
  let height = 0;
  for (let row = top; row >= 0; --row) {
    ys[row] = height + above[row].size;
    height = ys[row] + tileHeight;
  }

  const wires = plans.map(({flow, crossings, trunk, source, sinks}) => {
    const edge = xs.get(flow.from[0]) + tileWidth;
    const start =
        `M${edge} ${ys[flow.from[1]] + source() * tileHeight}h${trunk}`;
    const paths = flow.to.map(([column, row], index) => {
      const share = sinks[index]();
      return column === flow.from[0] ?
          `${start}V${ys[row] + share * tileHeight}H${edge}` :
          `${start}V${ys[row] - crossings.get(row)}H${
              xs.get(column) + share * tileWidth}V${ys[row]}`;
    });
    return {flow, paths};
  });
  const corner = ([column, row]) => [xs.get(column), ys[row]];
  return {width, height, columns, rows: top + 1, corner, wires};
}
