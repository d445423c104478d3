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
  for (const entry of excluded) {
    byId("excluded").append(
      html("details", {}, html("summary", {}, entry.name), html("pre", {}, entry.reason)),
    );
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
