// An entrant's games, which come in pairs. Each leads to its replay, which has the entrant's log.
import { useAnswer } from "../api/hooks";
import { classes } from "../parts/classes";
import { forfeits } from "../parts/game_list";
import { Empty, Pending } from "../parts/states";
import { paths } from "../router";
import { dateText } from "../words";
import { More, polled } from "./parts";
import type { Pairing, PairingGame, Whose } from "./types";

const PAGE_SIZE = 8;

function outcomeOf({ seat, winner, scores, ending }: PairingGame) {
  const forfeit = forfeits[ending];
  if (!forfeit && ending !== "ENDING_FINISHED" && winner === undefined)
    return { word: "No result" };
  // In a game with one seat, each of the two plays the same deal alone.
  if (seat === undefined) return { word: "Theirs", detail: forfeit ?? scores.join() };
  if (winner === undefined && forfeit) return { word: "Lost", detail: forfeit };
  if (scores.length === 1) return { word: "Scored", detail: scores.join() };
  const word = winner === undefined ? "Drew" : winner === seat ? "Won" : "Lost";
  return { word, detail: forfeit ?? (seat ? [...scores].reverse() : scores).join("–") };
}

function GameLink({ game }: { game: PairingGame }) {
  const { word, detail } = outcomeOf(game);
  return (
    <a
      class={classes("outcome", word === "Won" && "won", word === "Lost" && "lost")}
      href={paths.game(game.gameId)}
    >
      <b>{word}</b> {detail}
    </a>
  );
}

function PairingRow({ pairing }: { pairing: Pairing }) {
  const { opponent, challenge, version, timeMs, games, waiting } = pairing;
  return (
    <li class="game-pair">
      <span>
        <strong>{opponent}</strong> {challenge && <span class="tag">challenge</span>}
        <span class="note">
          Version {version} · {dateText(timeMs)}
        </span>
      </span>
      <span class="row">
        {games.map((game) => (
          <GameLink key={game.gameId} game={game} />
        ))}
        {!games.length && <span class="note">{waiting ? "Waiting…" : "Could not be played"}</span>}
      </span>
    </li>
  );
}

function PairingRows({ whose, pageToken }: { whose: Whose; pageToken?: string }) {
  const request = { ...whose, pageSize: PAGE_SIZE * (pageToken ? 5 : 1), pageToken };
  const { data, error } = useAnswer("ListPairings", request, pageToken ? {} : polled);
  if (!data?.pairings.length)
    return <li>{data ? <Empty>No games yet.</Empty> : <Pending error={error} />}</li>;
  return (
    <>
      {data.pairings.map((pairing) => (
        <PairingRow key={pairing.games[0]?.gameId ?? pairing.timeMs} pairing={pairing} />
      ))}
      <More token={data.nextPageToken}>
        <PairingRows whose={whose} pageToken={data.nextPageToken} />
      </More>
    </>
  );
}

export function Pairings({ whose }: { whose: Whose }) {
  return (
    <section aria-label="Games">
      <h2>Games</h2>
      <ul class="list">
        <PairingRows whose={whose} />
      </ul>
    </section>
  );
}
