// Draws which elements of another array land where in an object. An element has
// the colour of its place in the other array, in both pictures.

/** A flat array is cut into rows where its runs of elements begin. */
function rowLengthOf(layout, sorted, usual) {
  if (layout.other_shape.length > 1) return layout.other_shape.at(-1);
  const second = sorted.find((flat, i) => i > 0 && flat !== sorted[i - 1] + 1);
  return second === undefined ? usual : second - sorted[0];
}

function indexText(flat, shape) {
  const index = [];
  for (const size of shape.slice(1).reverse()) {
    index.unshift(flat % size);
    flat = Math.floor(flat / size);
  }
  return `[${[flat, ...index].join(', ')}]`;
}

/** `cells` are [row, column, colour]. */
function elementPicture(caption, rows, columns, cells) {
  const size = clamp(Math.floor(320 / Math.max(rows, columns)), 1, 20);
  const canvas = html('canvas', {width: columns * size, height: rows * size});
  const context = canvas.getContext('2d');
  const gap = size > 5 ? 1 : 0;
  for (const [row, column, colour] of cells) {
    context.fillStyle = colour;
    context.fillRect(column * size, row * size, size - gap, size - gap);
  }
  const marker = html('span', {hidden: ''});
  return {
    figure: html(
        'figure', {}, html('figcaption', {class: 'where'}, caption),
        html('div', {}, canvas, marker)),
    canvas,
    cellAt: event => [event.offsetY, event.offsetX].map(
        at => Math.floor(at / size)),
    mark(cell) {
      marker.hidden = !cell;
      if (cell)
        marker.style.cssText = `top: ${cell[0] * size}px; left: ${
            cell[1] * size}px; width: ${size}px; height: ${size}px`;
    }
  };
}

function elementLayout(layout) {
  const {elements, shape} = layout;
  const ascending = items => [...new Set(items)].sort((a, b) => a - b);
  const width = shape.length > 1 ?
      shape.at(-1) :
      2 ** Math.ceil(Math.log2(elements.length) / 2);
  const sorted = ascending(elements.filter(flat => flat >= 0));
  const length = rowLengthOf(layout, sorted, width);
  const start = layout.other_shape.length > 1 ? 0 : sorted[0];
  // Rows and columns that have none of the elements are left out.
  const ranks = part => new Map(
      ascending(sorted.map(flat => part(flat - start))).map((n, i) => [n, i]));
  const rows = ranks(flat => Math.floor(flat / length));
  const columns = ranks(flat => flat % length);
  const there = flat => flat < 0 ? null : [
    rows.get(Math.floor((flat - start) / length)),
    columns.get((flat - start) % length)
  ];
  const here = index => [Math.floor(index / width), index % width];
  // The first row is blue, as red would look like a fault.
  const hue = row => 210 + 300 * row / rows.size;
  const colour = place => place ?
      `hsl(${hue(place[0])} 75% ${30 + 50 * place[1] / columns.size}%)` :
      '#8884';

  const object = elementPicture(
      'the object', Math.ceil(elements.length / width), width,
      elements.map((flat, index) => [...here(index), colour(there(flat))]));
  const other = elementPicture(
      `its part of ${layout.other}`, rows.size, columns.size,
      sorted.map(flat => [...there(flat), colour(there(flat))]));
  const readout = html('p', {class: 'code', role: 'status'});
  let current = 0;
  const show = index => {
    if (!(index in elements)) return;
    current = index;
    const flat = elements[index];
    object.mark(here(index));
    other.mark(there(flat));
    const place = `${layout.is_output ? 'goes to' : 'comes from'} element ${
        indexText(flat, layout.other_shape)} of ${layout.other}`;
    readout.textContent = `element ${indexText(index, shape)} ${
        flat >= 0       ? place :
            flat === -1 ? 'is padding' :
                          'is in another array'}`;
  };
  object.canvas.addEventListener('pointermove', event => {
    const [row, column] = object.cellAt(event);
    show(row * width + column);
  });
  other.canvas.addEventListener('pointermove', event => {
    const cell = `${other.cellAt(event)}`;
    show(elements.findIndex(flat => `${there(flat)}` === cell));
  });
  const pictures = html(
      'div', {
        class: 'pictures',
        tabindex: 0,
        role: 'group',
        'aria-label': `${layout.object}; the arrow keys choose an element`
      },
      layout.is_output ? [object.figure, other.figure] :
                         [other.figure, object.figure]);
  listenForKeys(pictures, {
    ArrowLeft: () => show(current - 1),
    ArrowRight: () => show(current + 1),
    ArrowUp: () => show(current - width),
    ArrowDown: () => show(current + width)
  });
  show(0);
  const [what, way] = layout.text.split('\n');
  return html(
      'article', {}, html('p', {}, `${what} ${way}`), pictures, readout);
}

function showElementLayouts() {
  if (data.elements.length === 0) return;
  const mostOpen = 4;
  const list = layouts => html('div', {}, layouts.map(elementLayout));
  const rest = data.elements.slice(mostOpen);
  const more = html('details', {}, html('summary', {}, `${rest.length} more`));
  more.addEventListener('toggle', () => more.append(list(rest)), {once: true});
  showSection(
      'elements', list(data.elements.slice(0, mostOpen)),
      rest.length > 0 && more);
}
