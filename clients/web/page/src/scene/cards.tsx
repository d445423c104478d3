import type { Card } from "../api/types";
import { classes } from "../parts/classes";
import type { Controls } from "./controls";

const ranks: Record<string, string> = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };

// U+FE0E keeps a phone from drawing the suit as an emoji.
const suits: Record<string, { name: string; sign: string }> = {
  C: { name: "clubs", sign: "♣\ufe0e" },
  D: { name: "diamonds", sign: "♦\ufe0e" },
  H: { name: "hearts", sign: "♥\ufe0e" },
  S: { name: "spades", sign: "♠\ufe0e" },
};

function CardView({ card, onMove, suggested }: { card: Card } & Controls) {
  const [rank = "", suitLetter = ""] = card.face;
  const suit = suits[suitLetter];
  const name = suit ? `${ranks[rank] ?? rank} of ${suit.name}` : "face-down card";
  const label = card.marked ? `${name}, marked` : name;
  const look = classes("playing-card", suit?.name ?? "face-down", card.marked && "marked");
  const face = suit && (
    <>
      <b>{rank === "T" ? "10" : rank}</b>
      <i>{suit.sign}</i>
    </>
  );
  if (!card.move || !onMove) {
    return (
      <span class={look} role="img" aria-label={label}>
        {face}
      </span>
    );
  }
  return (
    <button
      class={classes(look, "playable", card.move === suggested && "suggested")}
      onClick={() => onMove(card.move)}
    >
      <span aria-hidden="true">{face}</span>
      <span class="spoken">{label}</span>
    </button>
  );
}

export function CardsView({ cards, ...controls }: { cards: Card[] } & Controls) {
  return (
    <div class="cards">
      {cards.map((card) => (
        <CardView card={card} {...controls} />
      ))}
      {!cards.length && <span class="playing-card no-card" role="img" aria-label="no cards" />}
    </div>
  );
}
