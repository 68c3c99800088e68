// The data, and elements made from it. A string only ever becomes a text node
// or an attribute's value.

const data = JSON.parse(document.getElementById('data').textContent);
const verdict = data.check?.files[0];
const findings = verdict?.findings ?? [];

/** Attributes and children that are null or false are left out. */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes))
    if (value != null && value !== false) element.setAttribute(name, value);
  for (const child of children.flat(Infinity))
    if (child != null && child !== false) element.append(child);
  return element;
}

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(
      document.createElementNS('http://www.w3.org/2000/svg', tag), attributes,
      children);
}

function refill(element, ...children) {
  element.replaceChildren();
  return fill(element, {}, children);
}

function button(text, action) {
  const element = html('button', {type: 'button'}, text);
  element.addEventListener('click', action);
  return element;
}

/** Shows a section with these contents, and links to it. */
function showSection(id, ...children) {
  const section = fill(document.getElementById(id), {}, children);
  section.hidden = false;
  const link =
      html('a', {href: `#${id}`}, section.firstElementChild.textContent);
  link.addEventListener('click', event => {
    // The address's fragment holds the view.
    event.preventDefault();
    section.tabIndex = -1;
    section.focus({preventScroll: true});
    section.scrollIntoView();
  });
  document.querySelector('nav').append(link);
  return section;
}

/** Tells the style sheet how much of the window an element covers. */
function publishHeight(element, property) {
  const publish = () => document.documentElement.style.setProperty(
      property, `${element.offsetHeight}px`);
  new ResizeObserver(publish).observe(element);
  return publish;
}

const unique = items => [...new Set(items)].filter(Boolean);
const grouped = number => Math.round(number).toLocaleString('en-US');
const counted = (count, noun) =>
    `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
const coordText = ([column, row]) => `(${column}, ${row})`;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const sizeText = bytes =>
    bytes < 1024 ? `${bytes} B` : `${+ (bytes / 1024).toFixed(1)} KiB`;

/** `actions` has a function for each key. Letters are in lower case. */
function listenForKeys(area, actions) {
  area.addEventListener('keydown', event => {
    const action =
        actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey ||
        event.target.matches('input[type=search]'))
      return;
    event.preventDefault();
    action();
  });
}
