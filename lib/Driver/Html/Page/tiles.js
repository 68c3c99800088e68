// Each tile's memory map, and its use of locks, descriptors and channels.

const addressText = address =>
    `0x${address.toString(16).toUpperCase().padStart(5, '0')}`;

function memoryMap(tile) {
  const {bytes, banks} = tile.limits;
  const percent = part => `${100 * part / bytes}%`;
  return bytes > 0 &&
      html('div', {class: 'memory', style: `background-size: ${100 / banks}%`},
           tile.buffers.map(
               buffer => html(
                   'span', {
                     class: buffer.fifo ? 'pooled' : 'plain',
                     style: `left: ${percent(buffer.address)}; width: ${
                         percent(buffer.bytes)}`,
                     title: `${buffer.name}: ${sizeText(buffer.bytes)} at ${
                         addressText(buffer.address)}`,
                     ...choosable(fifoKey(buffer.fifo)),
                     tabindex: null
                   },
                   buffer.fifo || buffer.name)));
}

function usage(used, all) {
  return html(
      'td', {class: all > 0 && used >= all ? 'full' : null},
      all > 0 ? `${used} of ${all}` : '');
}

function tileDetails(tile) {
  const list = (title, items, describe) => items.length > 0 &&
      html('div', {}, html('h3', {}, title),
           items.map(
               item => html(
                   'div', {'data-key': fifoKey(item.fifo)}, describe(item))));
  return html(
      'tr', {class: 'details'},
      html(
          'td', {colspan: 7},
          html(
              'div', {},
              list(
                  'Buffers',
                  tile.buffers.toSorted((a, b) => a.address - b.address),
                  each => `${addressText(each.address)}  ${each.name}, ${
                      sizeText(each.bytes)}`),
              list(
                  'Locks', tile.locks,
                  each => `${each.number}  ${each.name || 'unnamed'}, from ${
                      each.initial}`),
              list(
                  'Channels', tile.channels,
                  each => `${each.name}  ${each.fifo}`),
              list(
                  'Descriptors', tile.descriptors.length > 0 ? [tile] : [],
                  each => each.descriptors.join(', ')))));
}

function tileRow(tile) {
  const {limits} = tile;
  const sending = tile.channels.filter(channel => channel.sends).length;
  return html(
      'tr', {'data-key': tileKey(tile.at)},
      html(
          'th', {scope: 'row'},
          html(
              'span', choosable(tileKey(tile.at)),
              `${kindOfRow(tile.at[1])} ${coordText(tile.at)}`)),
      html('td', {class: 'map'}, memoryMap(tile)),
      html(
          'td', {},
          limits.bytes > 0 &&
              `${sizeText(bytesUsed(tile))} of ${sizeText(limits.bytes)}`),
      usage(tile.locks.length, limits.locks),
      usage(tile.descriptors.length, limits.descriptors),
      usage(tile.channels.length - sending, limits.channels),
      usage(sending, limits.channels));
}

function showTiles() {
  const tiles = data.array?.tiles;
  if (!tiles?.length) return;
  const rows = tiles.map(tileRow);
  const headings = [
    'Tile', 'Memory map, with its banks', 'Memory', 'Locks', 'Descriptors',
    'S2MM', 'MM2S'
  ];
  showSection(
      'tiles',
      html(
          'table', {},
          html(
              'thead', {},
              html(
                  'tr', {},
                  headings.map(text => html('th', {scope: 'col'}, text)))),
          html('tbody', {}, rows)));
  choiceListeners.push(() => {
    document.querySelector('tr.details')?.remove();
    const index = tiles.findIndex(tile => tileKey(tile.at) === chosen);
    rows[index]?.after(tileDetails(tiles[index]));
  });
}
