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

/** Shows a section with these contents, and links to it. */
function showSection(id, ...children) {
  const section = fill(document.getElementById(id), {}, children);
  section.hidden = false;
  document.querySelector('nav').append(
      html('a', {href: `#${id}`}, section.firstElementChild.textContent));
}

const grouped = number => Math.round(number).toLocaleString('en-US');
const counted = (count, noun) =>
    `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
const coordText = ([column, row]) => `(${column}, ${row})`;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const sizeText = bytes =>
    bytes < 1024 ? `${bytes} B` : `${+ (bytes / 1024).toFixed(1)} KiB`;
