/* global atob, Blob, DecompressionStream, document, Option, Response, TextDecoder */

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

// The replay of a game.

const games = JSON.parse(byId("games").textContent).map(
  ([id, first, second, winner, ending, block, offset, moves]) => {
    const names = [first, second].filter((name) => name >= 0).map((name) => data.names[name]);
    return { id, names, winner, ending, block, offset, moves };
  },
);

// In the order of arbiter::scene's enumerations.
const PIECES = "empty disc cross ring dot line box ship hit miss sunk".split(" ");
const STYLES = ["plain", "felt", "sea", "lattice"];
const MARKS = { cross: "✕", ring: "◯", hit: "✹", miss: "·", sunk: "✹" };
const CELL_CODES = "abcdefghijklmnopqrstuvwxyzABCDEFG";
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

let shown = { game: undefined, frames: [] };

async function openBlock(number) {
  const packed = Uint8Array.from(atob(byId(`block-${number}`).textContent), (c) => c.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Undoes append_frames in frames.cpp. */
async function readFrames(game) {
  const bytes = await openBlock(game.block);
  const text = [];
  const frames = [];
  for (let at = game.offset; frames.length <= game.moves; at += 1) {
    for (let place = -1; bytes[at] !== 0; at += 2) text[(place += bytes[at])] = bytes[at + 1];
    const [panels, move, tallies, ending] = JSON.parse(
      new TextDecoder().decode(Uint8Array.from(text)),
    );
    frames.push({ panels, move, tallies, ending });
  }
  return frames;
}

function drawCell(letter, changed) {
  const code = CELL_CODES.indexOf(letter);
  const piece = PIECES[Math.floor(code / 3)];
  const classes = ["cell", piece, `seat${(code % 3) - 1}`, changed ? "changed" : ""];
  return html("div", { class: classes.join(" ") }, MARKS[piece] ?? "");
}

function drawGrid(grid, before) {
  const [columns, rows] = [grid.columns.split("|"), grid.rows.split("|")];
  const style = STYLES[grid.style];
  const size = (_, i) => (style === "lattice" && i % 2 === 0 ? ".5rem" : "var(--cell)");
  const label = (text) => html("div", { class: "label" }, text);
  const node = html("div", { class: `grid ${style}` }, label(""), ...columns.map(label));
  node.style.gridTemplateColumns = `1.4rem ${columns.map(size).join(" ")}`;
  node.style.gridTemplateRows = `1.4rem ${rows.map(size).join(" ")}`;
  [...grid.cells].forEach((letter, i) => {
    if (i % columns.length === 0) node.append(label(rows[i / columns.length]));
    node.append(drawCell(letter, letter !== (before?.cells?.[i] ?? letter)));
  });
  return node;
}

function drawCard(face) {
  if (!face) return html("span", { class: "card down" }, "\u00a0");
  const colour = "DH".includes(face[1]) ? "red" : "";
  return html("span", { class: `card ${colour}` }, face[0].replace("T", "10") + SUITS[face[1]]);
}

function drawContent(content, before) {
  if (content.cells) return drawGrid(content, before);
  if (content.cards) return html("div", {}, ...content.cards.map(drawCard));
  if (!content.table) return "";
  const rows = content.table.map((cells) => row("td", cells));
  return html("table", {}, row("th", content.headings), ...rows);
}

function verdict(game) {
  if (game.names.length === 1) return game.ending;
  return `${game.winner < 0 ? "drawn" : `${game.names[game.winner]} won`}, ${game.ending}`;
}

function showStep(wanted) {
  const { game, frames } = shown;
  if (!game) return;
  const step = Math.max(0, Math.min(wanted, game.moves));
  const frame = frames[step];
  const tally = (seat) => (frame.tallies[seat] ? ` (${frame.tallies[seat]})` : "");
  byId("step").value = step;
  byId("players").textContent = game.names
    .map((name, seat) => `${data.seats[seat]}: ${name}${tally(seat)}`)
    .join(" · ");
  byId("panels").replaceChildren(
    ...frame.panels.map(([title, content], i) =>
      html(
        "div",
        {},
        html("h3", {}, title),
        drawContent(content, frames[step - 1]?.panels[i]?.[1]),
      ),
    ),
  );
  const place = step === 0 ? "The start." : `Move ${step} of ${game.moves}: ${frame.move}.`;
  const result = step === game.moves ? ` Result: ${verdict(game)}. ${frame.ending}` : "";
  byId("caption").textContent = place + result;
}

async function showGame() {
  const choice = byId("game").value;
  const game = choice === "" ? undefined : games[choice];
  const frames = game ? await readFrames(game) : [];
  if (choice !== byId("game").value) return;
  shown = { game, frames };
  for (const id of ["players", "panels"]) byId(id).replaceChildren();
  byId("caption").textContent = "These two played no game.";
  byId("step").max = game?.moves ?? 0;
  showStep(0);
}

function listGames() {
  const [entry, opponent] = [byId("entry").value, byId("opponent").value];
  const met = (game) => opponent === "" || game.names.length === 1 || game.names.includes(opponent);
  setChoices(
    byId("game"),
    [...games.entries()]
      .filter(([, game]) => game.names.includes(entry) && met(game))
      .map(([index, game]) => [index, `${game.names.join(" – ")}: ${verdict(game)} (#${game.id})`]),
  );
  return showGame();
}

async function showPairing(entry, opponent) {
  byId("entry").value = entry;
  byId("opponent").value = opponent;
  await listGames();
  byId("replay").scrollIntoView();
  byId("step").focus({ preventScroll: true });
}

function startReplay() {
  const everyone = players.map(({ name }) => [name, name]);
  setChoices(byId("entry"), everyone);
  setChoices(byId("opponent"), [["", "Anyone"], ...everyone]);
  byId("entry").onchange = byId("opponent").onchange = listGames;
  byId("game").onchange = showGame;
  byId("step").oninput = () => showStep(byId("step").valueAsNumber);
  byId("back").onclick = () => showStep(byId("step").valueAsNumber - 1);
  byId("forward").onclick = () => showStep(byId("step").valueAsNumber + 1);
  return listGames();
}

// The standings, the chart and the cross table.

const ROWS_AT_ONCE = 25;

const fixed = (value, decimals, otherwise = "–") =>
  value === null ? otherwise : value.toFixed(decimals).replace(/^-0$/, "0");

const nameCell = (player, prefix = "") =>
  html(
    "td",
    { class: player.baseline ? "name baseline" : "name", title: player.name },
    prefix + player.name,
  );

function showHeader() {
  const { name, format, games: count, warnings, anchor, excluded } = data.tournament;
  document.title = byId("title").textContent = name;
  byId("about").textContent =
    `${format}, ${players.length} entries, ${count.toLocaleString("en")} games of ${data.settings}`;
  byId("warnings").append(...warnings.map((warning) => html("li", {}, warning)));
  byId("model").textContent =
    "Bradley-Terry ratings in logistic Elo, with 95% intervals" +
    `${anchor ? `, anchored to ${anchor}` : ""}. A dotted line has no bound.`;
  if (excluded.length > 0) byId("excluded").append(html("h3", {}, "Could not play"));
  for (const { name: entry, reason } of excluded) {
    byId("excluded").append(html("p", {}, html("strong", {}, entry), `: ${reason}`));
  }
}

function standingRow(player) {
  const interval = `${fixed(player.rating_low, 0, "−∞")} to ${fixed(player.rating_high, 0, "∞")}`;
  const faults = ["timeouts", "crashes", "illegal"].filter((kind) => player[kind] > 0);
  const line = row("td", [
    player.rank,
    fixed(player.score && 100 * player.score, 1),
    player.points,
    `${player.wins} / ${player.draws} / ${player.losses}`,
    fixed(player.rating, 0),
    player.rating === null ? "–" : interval,
    `${player.best_rank} to ${player.worst_rank}`,
    faults.map((kind) => `${kind}: ${player[kind]}`).join(", "),
  ]);
  line.firstChild.after(nameCell(player));
  return line;
}

function showStandings() {
  const wanted = byId("find").value.toLowerCase();
  const headings = row("th", [
    "Rank",
    "Entry",
    "Score %",
    "Points",
    "W / D / L",
    "Rating",
    "Rating (95%)",
    "Rank (95%)",
    "Faults",
  ]);
  headings.children[1].className = "name";
  byId("standings-table").replaceChildren(
    headings,
    ...players.filter(({ name }) => name.toLowerCase().includes(wanted)).map(standingRow),
  );
}

function showChart() {
  const [left, right, pitch] = [220, 960, 18];
  const rated = players.filter(({ rating }) => rating !== null);
  const values = rated.flatMap((p) => [
    p.rating,
    p.rating_low ?? p.rating,
    p.rating_high ?? p.rating,
  ]);
  if (values.length === 0) return byId("chart").replaceWith("No entry has a rating.");
  const [least, most] = [Math.min(...values) - 50, Math.max(...values) + 50];
  const x = (rating) => left + ((right - left) * (rating - least)) / (most - least);
  const height = pitch * (rated.length + 2);
  const chart = fill(byId("chart"), { viewBox: `0 0 1000 ${height}` }, []);
  const gap = [20, 50, 100, 200, 500].find((size) => (most - least) / size <= 12) ?? 1000;
  for (let rating = Math.ceil(least / gap) * gap; rating <= most; rating += gap) {
    chart.append(
      svg("line", { class: "rule", x1: x(rating), x2: x(rating), y1: pitch, y2: height }),
      svg("text", { x: x(rating), y: 12, "text-anchor": "middle" }, fixed(rating, 0)),
    );
  }
  rated.forEach(({ name, rating, rating_low: low, rating_high: high }, index) => {
    const y = pitch * (index + 2);
    const arm = (bound, edge) =>
      svg("line", {
        class: bound === null ? "open" : "",
        x1: x(rating),
        x2: x(bound ?? edge),
        y1: y,
        y2: y,
      });
    chart.append(
      svg(
        "g",
        {},
        svg("title", {}, `${name}: ${fixed(rating, 0)}`),
        svg(
          "text",
          { x: left - 8, y: y + 4, "text-anchor": "end" },
          [...name].slice(0, 30).join(""),
        ),
        arm(low, least),
        arm(high, most),
        svg("circle", { cx: x(rating), cy: y, r: 4 }),
      ),
    );
  });
}

function crossCell(index, column) {
  const count = data.gamesAgainst[index][column];
  if (count === 0) return html("td", {}, index === column ? "·" : "");
  const points = data.halfPoints[index][column] / 2;
  const lead = points / count - 0.5;
  const title = `${players[index].name} against ${players[column].name}: ${points} of ${count}`;
  const cell = html("td", { "data-row": index, "data-column": column, title }, points);
  cell.style.background = `hsl(${lead > 0 ? 150 : 5} 60% 45% / ${Math.abs(lead) * 0.8})`;
  return cell;
}

function showCrossTable() {
  const first = Number(byId("rows").value);
  const headings = players.map(({ name }, index) => html("th", { title: name }, index + 1));
  byId("cross-table").replaceChildren(
    html("tr", {}, html("th"), ...headings),
    ...players
      .slice(first, first + ROWS_AT_ONCE)
      .map((player, offset) =>
        html(
          "tr",
          {},
          nameCell(player, `${first + offset + 1}. `),
          ...players.map((_, column) => crossCell(first + offset, column)),
        ),
      ),
  );
}

function startCrossTable() {
  const starts = [...players.keys()].filter((index) => index % ROWS_AT_ONCE === 0);
  setChoices(
    byId("rows"),
    starts.map((start) => [
      start,
      `${start + 1} to ${Math.min(start + ROWS_AT_ONCE, players.length)}`,
    ]),
  );
  byId("rows-label").hidden = starts.length === 1;
  byId("rows").onchange = showCrossTable;
  byId("cross-table").onclick = ({ target: { dataset } }) => {
    if (dataset.column) showPairing(players[dataset.row].name, players[dataset.column].name);
  };
  showCrossTable();
}

showHeader();
byId("find").oninput = showStandings;
showStandings();
showChart();
startCrossTable();
await startReplay();
