// What a person agrees to by taking a seat.
import type { GameType, GameView, TimeControl } from "../api/types";
import { capitalized, counted } from "../words";

function timeText(microseconds: string) {
  const seconds = Number(microseconds) / 1e6;
  return seconds % 60 === 0 ? counted(seconds / 60, "minute") : counted(seconds, "second");
}

function clockTerms(clock: TimeControl | undefined) {
  const { bankUs = "0", incrementUs = "0", moveLimitUs = "0" } = clock ?? {};
  const terms = [
    bankUs !== "0" && `${timeText(bankUs)} for the game`,
    incrementUs !== "0" && `${timeText(incrementUs)} more after each move`,
    moveLimitUs !== "0" && `at most ${timeText(moveLimitUs)} a move`,
  ];
  return terms.filter(Boolean).join(", ") || "None";
}

/** The seat's name, with its role where the options give it one of another name. */
function sideText(game: GameView, type: GameType, index: number) {
  const side = game.seats[index]!.role;
  const applies = ([key, value]: [string, string]) =>
    key in type.peopleOptions || game.options[key] === value;
  const role = type.roles.find(
    ({ seat, options }) => seat === index && Object.entries(options).every(applies),
  );
  const text = role && role.name !== side.toLowerCase() ? `${side}, the ${role.name}` : side;
  if (game.toMove === undefined) return text;
  return `${text}. You move ${game.toMove === index ? "first" : "second"}`;
}

export function Terms({ game, type, seat }: { game: GameView; type: GameType; seat: number }) {
  const terms = [
    ["Your side", sideText(game, type, seat)],
    ["Clock", clockTerms(game.seats[seat]!.clock)],
    ["How to play", type.howToPlay],
    ...type.options.map(({ key, help, defaultValue }) => [
      capitalized(key),
      game.options[key] ?? defaultValue,
      help,
    ]),
  ];
  return (
    <dl class="terms">
      {terms.map(([term, value, help]) => (
        <div>
          <dt>{term}</dt>
          <dd>
            {value} {help && <small>({help})</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
