// What the holder of a seat can do, beside moving.
import { useState } from "preact/hooks";

import type { Action } from "../api/hooks";
import { call } from "../api/socket";
import type { GameView, GameType } from "../api/types";
import { IconButton } from "../parts/icon";
import { navigate, paths } from "../router";
import type { HeldSeat } from "../visitor";
import { InvitationLink } from "./invitation";
import { startGame } from "./start";

interface Props {
  game: GameView;
  type: GameType;
  seat: HeldSeat;
  action: Action;
  askForHint: () => Promise<void>;
  rejoin: () => void;
}

type SeatMethod = `${"Undo" | "Redo"}Move` | `${"Resign" | "Abort" | "Leave"}Game`;

const seatCall = ({ game, seat }: Props, method: SeatMethod) =>
  call(method, { gameId: game.id, seatToken: seat.token });

function leave(props: Props, method: SeatMethod) {
  props.action.run(() => seatCall(props, method).then(() => navigate("/")));
}

function WhileWaiting(props: Props) {
  const { game, seat } = props;
  if (!game.seats.some(({ open }) => open))
    return <p class="note">The game goes on once both players are back.</p>;
  return (
    <>
      {seat.invitation ? (
        <InvitationLink id={game.id} code={seat.invitation} />
      ) : (
        <p class="note">
          The game starts when the next person asks for an opponent, here or over telnet.
        </p>
      )}
      <button onClick={() => leave(props, "AbortGame")}>Cancel</button>
    </>
  );
}

function WhilePlaying(props: Props) {
  const { game, action, askForHint } = props;
  const [resigning, setResigning] = useState(false);
  const run = (method: SeatMethod) => () => action.run(() => seatCall(props, method));
  const ownTurn = game.toMove === game.viewer;
  return (
    <>
      <div class="toolbar">
        {game.casual && (
          <>
            <IconButton
              captioned
              icon="hint"
              label="Hint"
              disabled={!ownTurn || action.busy}
              onClick={() => action.run(askForHint)}
            />
            <IconButton
              captioned
              icon="undo"
              label="Undo"
              disabled={!game.canUndo}
              onClick={run("UndoMove")}
            />
            <IconButton
              captioned
              icon="redo"
              label="Redo"
              disabled={!game.canRedo}
              onClick={run("RedoMove")}
            />
            <IconButton
              captioned
              icon="save"
              label="Save"
              onClick={() => leave(props, "LeaveGame")}
            />
          </>
        )}
        <IconButton
          captioned
          icon="resign"
          label="Resign"
          onClick={() => setResigning(!resigning)}
        />
      </div>
      {resigning && (
        <div class="row" role="group" aria-label="Resigning counts as a loss">
          <button class="danger" onClick={run("ResignGame")}>
            Yes, resign
          </button>
          <button onClick={() => setResigning(false)}>Keep playing</button>
        </div>
      )}
      {game.assisted && game.level > 0 && (
        <p class="note">With a hint or an undo, this game will not move your level.</p>
      )}
    </>
  );
}

function Afterwards({ type, seat: { setup }, action }: Props) {
  return (
    <div class="row">
      {setup && (
        <button
          class="primary"
          disabled={action.busy}
          onClick={() => action.run(() => startGame(setup, type))}
        >
          Play again
        </button>
      )}
      <a class="button" href={paths.newGame(type.name)}>
        New game…
      </a>
    </div>
  );
}

export function Actions(props: Props) {
  switch (props.game.status) {
    case "STATUS_WAITING":
      return <WhileWaiting {...props} />;
    case "STATUS_PLAYING":
      return <WhilePlaying {...props} />;
    case "STATUS_SUSPENDED":
      return (
        <button class="primary" onClick={props.rejoin}>
          Continue
        </button>
      );
    case "STATUS_OVER":
      return <Afterwards {...props} />;
  }
}
