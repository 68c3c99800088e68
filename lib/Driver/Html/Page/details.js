// A panel at the foot of the window, with the lanes and the details of what is
// chosen. The page stays where it is.

const detailsPanel = document.getElementById('details');

function fifoDetails(array) {
  const isChosen = part => fifoKey(part.fifo) === chosen;
  const pools = array.tiles.flatMap(tile => {
    const objects = tile.buffers.filter(isChosen);
    return objects.length === 0 ?
        [] :
        `${counted(objects.length, 'object')} of ${
            sizeText(objects[0].bytes)} on tile ${coordText(tile.at)}`;
  });
  const lines =
      [...array.flows.filter(isChosen).map(flow => flow.text), ...pools];
  return lines.length > 0 &&
      lines.map(line => html('div', {}, linked(line, {tabindex: null})));
}

function focusDetails() {
  if (!detailsPanel.hidden) detailsPanel.focus({preventScroll: true});
}

/** `timeline` may be null. */
function showDetails(timeline) {
  const publish = publishHeight(detailsPanel, '--details');
  let list = null;
  choiceListeners.push(() => {
    const hadFocus = detailsPanel.contains(document.activeElement);
    const lanes = timeline?.lanes.filter(lane => lane.keys.has(chosen)) ?? [];
    const tile = shownArray?.tiles.find(each => tileKey(each.at) === chosen);
    const facts = tile ? tileDetails(tile) :
                         chosen && shownArray && fifoDetails(shownArray);
    list?.remove();
    list = lanes.length > 0 ? new LaneList(timeline, lanes) : null;
    list?.followKeys(list.view);
    detailsPanel.hidden = !list && !facts;
    refill(
        detailsPanel,
        html(
            'div', {class: 'title'}, html('h2', {}, chosen),
            button('Close', () => choose(null))),
        html(
            'div', {class: 'beside'},
            list && html('div', {}, list.view, list.readout),
            facts && html('div', {class: 'facts'}, facts)));
    detailsPanel.scrollTop = 0;
    publish();
    if (hadFocus)
      (detailsPanel.hidden ? chosenWith : detailsPanel)?.focus({
        preventScroll: true
      });
    // The panel must not hide what has just opened it.
    if (!detailsPanel.hidden && !hadFocus &&
        chosenWith?.getAttribute('data-key') === chosen &&
        chosenWith.getBoundingClientRect().top >
            detailsPanel.getBoundingClientRect().top - 24)
      chosenWith.scrollIntoView({block: 'nearest'});
  });
}
