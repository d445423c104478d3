// A small scene that stands for a game. A game without one gets a plain grid.
import type { Cell, Panel } from "../api/types";
import { SceneView } from "../scene/scene";

// A capital letter is the second seat's.
const pieces: Record<string, string> = {
  d: "DISC",
  x: "CROSS",
  r: "RING",
  p: "DOT",
  l: "LINE",
  b: "BOX",
  s: "SHIP",
  h: "HIT",
  m: "MISS",
};

function grid(style: string, drawing: string): Panel {
  const rows = drawing.split(" ");
  const cells = [...rows.join("")].map((letter): Cell => ({
    piece: `PIECE_${pieces[letter.toLowerCase()] ?? "UNSPECIFIED"}`,
    owner: letter === letter.toLowerCase() ? 0 : 1,
    name: "",
    description: "",
    choices: [],
    last: false,
    changed: false,
  }));
  const labels = rows.map(() => "");
  return {
    title: "",
    grid: { style: `GRID_STYLE_${style}`, columnLabels: labels, rowLabels: labels, cells },
  };
}

function hand(...faces: string[]): Panel {
  return { title: "", cards: { cards: faces.map((face) => ({ face, move: "", marked: false })) } };
}

function table(...rows: string[][]): Panel {
  return {
    title: "",
    table: { headings: [], rows: rows.map((cells) => ({ cells, marked: false })) },
  };
}

const pictures: Record<string, Panel> = {
  reversi: grid("FELT", "..D... ..Dd.. dddDD. .dDdd. ..DDd. ...D.."),
  bagels: table(["012", "Bagels"], ["345", "Pico"], ["738", "Fermi"]),
  "dots-and-boxes": grid("LATTICE", "plp.pLp lbl...L plpLp.p ..LBL.. p.pLplp l...... pLp.plp"),
  qubic: grid("PLAIN", "x..R .xR. .Rx. ...."),
  battleship: grid("SEA", "..m.. shhs. ....m m..s. ...s."),
  cribbage: hand("5H", "5C", "JD"),
  blackjack: hand("AS", "KH"),
};

export function Picture({ game }: { game: string }) {
  const panels = [pictures[game] ?? grid("PLAIN", "... ... ...")];
  return (
    <div class="miniature picture" aria-hidden="true">
      <SceneView scene={{ panels, tallies: [], news: "", prompt: "", typedMove: false }} />
    </div>
  );
}
