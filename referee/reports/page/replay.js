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
  byId("step").value = step;
  byId("players").textContent = game.names
    .map((name, seat) => `${data.seats[seat]}: ${name} (${frame.tallies[seat] ?? "–"})`)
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
