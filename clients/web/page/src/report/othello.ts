// A report holds a game of Othello as its moves, since the pictures of a large class's games would
// make the file several times as long. The referee has judged the moves. This only turns the discs.

const SIZE = 8;
const STEPS = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => [across, down] as const));

/** `cells` and the two discs are characters of a packed grid. */
export function placeDisc(cells: string, square: number, own: string, other: string) {
  const next = [...cells];
  next[square] = own;
  for (const [across, down] of STEPS) {
    const line: number[] = [];
    let column = (square % SIZE) + across;
    let row = Math.floor(square / SIZE) + down;
    const disc = () => (column >= 0 && column < SIZE ? cells[row * SIZE + column] : undefined);
    for (; disc() === other; column += across, row += down) line.push(row * SIZE + column);
    if (disc() === own) for (const turned of line) next[turned] = own;
  }
  return next.join("");
}
