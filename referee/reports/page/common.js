// The report's three scripts are joined into one module: this, replay.js and results.js.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const players = data.tournament.players;

/** Children that are strings become text, never markup. */
function fill(node, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(byId("chart").namespaceURI, tag), attributes, children);

const row = (tag, cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));

/** Each choice is a value and its label. */
function setChoices(select, choices) {
  select.replaceChildren();
  for (const [value, label] of choices) select.append(new Option(label, value));
}
