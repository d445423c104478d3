// The rounds of a Swiss tournament, and the bracket of a knockout.
import type { Round, RoundPairing, Tournament } from "../api/types";
import { counted, pointsText } from "../words";
import { classes } from "./classes";
import type { EntryLink } from "./standings";

/** With more pairings than this, only the latest round is open at first. */
const MOST_OPEN_PAIRINGS = 60;

interface Props {
  tournament: Tournament;
  link: EntryLink;
}

function tieText({ tieBreakGames, byLot, winner }: RoundPairing) {
  if (!tieBreakGames) return "";
  const games = counted(tieBreakGames, "more game");
  if (byLot) return `Still tied after ${games}, and settled by lot`;
  return winner === undefined ? `Tied, so they play ${games}` : `Tied, and settled by ${games}`;
}

function Pairing({ pairing, tournament, link }: Props & { pairing: RoundPairing }) {
  const { first, second, firstHalfPoints, secondHalfPoints, winner } = pairing;
  const nameAt = (place: number) => tournament.standings[place]!.tally.name;
  const side = (place: number, other: number, own: number, others: number) => (
    <div class={classes((winner === undefined ? own > others : winner === place) && "ahead")}>
      <a {...link(nameAt(place))}>{nameAt(place)}</a>
      {winner === place && <span class="tag">wins</span>}
      <a class="points" title="Their games" {...link(nameAt(place), nameAt(other))}>
        {own + others > 0 ? pointsText(own / 2) : "–"}
      </a>
    </div>
  );
  if (second === undefined) {
    const worth = isKnockout(tournament) ? undefined : tournament.settings?.games;
    return (
      <li class="pairing">
        <div>
          <a {...link(nameAt(first))}>{nameAt(first)}</a>
        </div>
        <small>Bye{worth && `, worth ${counted(worth, "point")}`}</small>
      </li>
    );
  }
  return (
    <li class="pairing">
      {side(first, second, firstHalfPoints, secondHalfPoints)}
      {side(second, first, secondHalfPoints, firstHalfPoints)}
      {pairing.tieBreakGames > 0 && <small>{tieText(pairing)}</small>}
    </li>
  );
}

const isKnockout = ({ summary }: Tournament) => summary.format === "TOURNAMENT_FORMAT_KNOCKOUT";

const pairingsOf = (round: Round, props: Props) =>
  round.pairings.map((pairing) => <Pairing pairing={pairing} {...props} />);

function SwissRounds(props: Props) {
  const { rounds } = props.tournament;
  const few = rounds.length * rounds[0]!.pairings.length <= MOST_OPEN_PAIRINGS;
  return (
    <div class="card swiss" role="group" aria-label="Rounds">
      {rounds.map((round) => (
        <details key={round.number} open={few || round === rounds.at(-1)}>
          <summary>Round {round.number}</summary>
          <ul aria-label={`Round ${round.number}`}>{pairingsOf(round, props)}</ul>
        </details>
      ))}
    </div>
  );
}

function Bracket(props: Props) {
  const { rounds, summary } = props.tournament;
  const column = (_: unknown, index: number) => {
    const later = summary.rounds - index - 1;
    const name = ["Final", "Semi-finals", "Quarter-finals"][later] ?? `Round ${index + 1}`;
    const round = rounds[index];
    return (
      <div>
        <h3>{name}</h3>
        <ul aria-label={name}>
          {round
            ? pairingsOf(round, props)
            : Array.from({ length: 2 ** later }, () => (
                <li class="pairing">
                  <small>To be decided</small>
                </li>
              ))}
        </ul>
      </div>
    );
  };
  return (
    <div class="card scrolls bracket" tabIndex={0} role="group" aria-label="Bracket">
      {Array.from({ length: summary.rounds }, column)}
    </div>
  );
}

/** Nothing in a format without rounds. */
export function Rounds(props: Props) {
  if (!props.tournament.rounds.length) return null;
  const knockout = isKnockout(props.tournament);
  return (
    <section id="rounds">
      <h2>{knockout ? "Bracket" : "Rounds"}</h2>
      {knockout ? <Bracket {...props} /> : <SwissRounds {...props} />}
    </section>
  );
}
