// A small scene that stands for a game. A game without one gets a plain grid.
import type { Cell, GridStyle, Panel, Piece } from "../api/types";
import { SceneView } from "../scene/scene";

// A capital letter is the second seat's.
const pieces: Record<string, Piece> = {
  d: "PIECE_DISC",
  x: "PIECE_CROSS",
  r: "PIECE_RING",
  p: "PIECE_DOT",
  l: "PIECE_LINE",
  b: "PIECE_BOX",
  s: "PIECE_SHIP",
  h: "PIECE_HIT",
  m: "PIECE_MISS",
  k: "PIECE_KING",
};

function grid(style: GridStyle, drawing: string): Panel {
  const rows = drawing.split(" ");
  const cells = [...rows.join("")].map((letter): Cell => ({
    piece: pieces[letter.toLowerCase()] ?? "PIECE_UNSPECIFIED",
    owner: letter === letter.toLowerCase() ? 0 : 1,
    name: "",
    description: "",
    choices: [],
    last: false,
    changed: false,
    refusal: "",
  }));
  const labels = rows.map(() => "");
  return {
    title: "",
    grid: { style, columnLabels: labels, rowLabels: labels, cells },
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
  reversi: grid("GRID_STYLE_FELT", "..D... ..Dd.. dddDD. .dDdd. ..DDd. ...D.."),
  bagels: table(["012", "Bagels"], ["345", "Pico"], ["738", "Fermi"]),
  "dots-and-boxes": grid(
    "GRID_STYLE_LATTICE",
    "plp.pLp lbl...L plpLp.p ..LBL.. p.pLplp l...... pLp.plp",
  ),
  qubic: grid("GRID_STYLE_PLAIN", "x..R .xR. .Rx. ...."),
  "connect-four": grid("GRID_STYLE_RACK", "..... ...d. ..dD. .dDd. dDDdD"),
  checkers: grid("GRID_STYLE_CHECKERED", ".d.d.d ..d.K. .d.... ..D... .D...D D.D.D."),
  battleship: grid("GRID_STYLE_SEA", "..m.. shhs. ....m m..s. ...s."),
  cribbage: hand("5H", "5C", "JD"),
  blackjack: hand("AS", "KH"),
};

export function Picture({ game }: { game: string }) {
  const panels = [pictures[game] ?? grid("GRID_STYLE_PLAIN", "... ... ...")];
  return (
    <div class="miniature picture" inert>
      <SceneView scene={{ panels }} />
    </div>
  );
}
