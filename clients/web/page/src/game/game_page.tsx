// One page for playing, watching and replaying a game.
import { useEffect, useState } from "preact/hooks";

import { useAction, useAnswer, useTypeOf } from "../api/hooks";
import { call } from "../api/socket";
import type { GameType, Int64 } from "../api/types";
import { ProfileCard, useProfile } from "../parts/progress";
import { DeadEnd, Pending } from "../parts/states";
import { fragmentValue, useTitle } from "../router";
import { useStore } from "../store";
import { type HeldSeat, heldSeats } from "../visitor";
import { About, FaultCard } from "./about";
import { Actions } from "./actions";
import { Invitation } from "./invitation";
import { type LiveGame, useLiveGame } from "./live_game";
import { MoveReports, useExplained } from "./move_report";
import { Moves, Steps } from "./moves";
import { usePause } from "./pauses";
import { leaveSeat } from "./rematch";
import { Review, reviewMarks, useReview } from "./review";
import { hasOwnScores, ScoreGraph } from "./score_graph";
import { Seats } from "./seats";
import { Stage } from "./stage";
import { useQueueAgain } from "./start";
import { headline, Standing } from "./standing";
import { useStepping } from "./stepping";
import { TypedMove } from "./typed_move";

function OwnRecord({ game, type }: { game: LiveGame; type: GameType }) {
  const profile = useProfile(game.seats[game.viewer ?? -1]?.name, type)?.profile;
  if (!profile) return null;
  const practice = game.casual && game.moves[0]?.source === "MOVE_SOURCE_OPENING";
  const effect = profile.lastGameId === game.id && game.level > 0 && profile.lastEffect;
  return (
    <>
      {(practice || effect) && (
        <p class="card effect" role="status">
          {effect || "This is practice, which leaves your record alone."}
        </p>
      )}
      <ProfileCard profile={profile} type={type} />
    </>
  );
}

/** The names in the standings, if the event is a tournament here, as an imported game's is not. */
function useEntries(event: string) {
  const { data } = useAnswer("WatchTournament", event ? { name: event } : undefined);
  return data?.tournament.standings.map(({ tally }) => tally.name);
}

interface Props {
  game: LiveGame;
  type: GameType;
  seat?: HeldSeat;
  error?: Error;
  rejoin: () => void;
}

function GameLayout({ game, type, seat, error, rejoin }: Props) {
  const at = { gameId: game.id, seatToken: seat?.token };
  const stepping = useStepping(game, seat?.token);
  const review = useReview(game.id, seat?.token);
  const explained = useExplained(game, seat?.token);
  const action = useAction();
  const [hint, setHint] = useState<{ turn: Int64; move: string }>();
  const pending = usePause(game);
  const pause = stepping.past ? undefined : pending;
  const past = pause ? { ...game, scene: pause.scene } : stepping.past;
  const shown = past ?? game;
  const entries = useEntries(game.event);
  const playing = !!seat && game.status === "STATUS_PLAYING";
  const mayMove = playing && game.toMove === game.viewer && !past && !game.stale;
  const hinted = mayMove && hint?.turn === game.turn ? hint.move : undefined;
  const move = (move: string) =>
    action.run(() => call("MakeMove", { ...at, turn: game.turn, move }));
  const askForHint = async () => {
    stepping.goTo(game.moves.length);
    pending?.end();
    setHint({ turn: game.turn, ...(await call("GetHint", at)) });
  };
  useTitle(`${headline(game)} · ${type.title}`);

  return (
    <div class="game">
      <Seats game={game} past={past} entries={entries} />
      <Stage
        scene={shown.scene}
        turn={game.turn}
        navigable={playing}
        onMove={pause?.end ?? (mayMove ? move : undefined)}
        onRefusal={action.refuse}
        suggested={hinted}
        {...reviewMarks(review.turns, shown.moves.length)}
      />
      <Steps game={game} stepping={stepping} />
      <Standing
        game={game}
        past={past}
        paused={!!pause}
        reviewed={review.turns.find(({ moveCount }) => moveCount === shown.moves.length)}
        hint={hinted}
        error={action.error ?? error}
      />
      <div class="side">
        {seat && (
          <section class="card" aria-label="What you can do">
            <Actions {...{ game, type, seat, action, askForHint, rejoin }} />
          </section>
        )}
        {explained.result?.fault && <FaultCard fault={explained.result.fault} />}
        <MoveReports game={game} explained={explained} step={stepping.step} />
        {!review.busy && !review.turns.length && hasOwnScores(explained.moves) && (
          <section class="card" aria-label="The players’ own scores">
            <ScoreGraph game={game} moves={explained.moves} unit={type.unit} stepping={stepping} />
          </section>
        )}
        {game.result && type.hasAnalysis && game.moves.length > 0 && (
          <Review {...{ game, type, review, stepping }} moves={explained.moves} />
        )}
        {seat && !review.turns.length && <OwnRecord key={game.status} game={game} type={type} />}
        {game.moves.length > 0 && <Moves game={game} stepping={stepping} />}
        {playing && !game.scene.typedMove && (
          <details class="about note">
            <summary>Type a move</summary>
            <TypedMove prompt="Move" turn={game.turn} onMove={mayMove ? move : undefined} />
          </details>
        )}
        <About game={game} type={type} inTournament={!!entries} />
      </div>
    </div>
  );
}

function JoinedGame({ id, seat }: { id: Int64; seat?: HeldSeat }) {
  const { game, error, rejoin } = useLiveGame(id, seat);
  const type = useTypeOf(game);
  const queueError = useQueueAgain(game, type, seat?.setup);
  useEffect(() => {
    if (game?.result && seat && !seat.over) leaveSeat(game, seat);
  }, [game, seat]);
  if (game && type)
    return <GameLayout {...{ game, type, seat, rejoin }} error={error ?? queueError} />;
  return error ? <DeadEnd title="This game cannot be shown" error={error} /> : <Pending />;
}

export function GamePage({ id }: { id: Int64 }) {
  const seat = useStore(heldSeats)[id];
  const [code, setCode] = useState(() => fragmentValue("invitation"));
  if (code && !seat) return <Invitation id={id} code={code} onDecline={() => setCode(undefined)} />;
  return <JoinedGame id={id} seat={seat} />;
}
