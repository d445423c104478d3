// What the holder of a seat can do, beside moving.
import { useRef, useState } from "preact/hooks";

import type { Action } from "../api/hooks";
import { call } from "../api/socket";
import type { GameView, GameType } from "../api/types";
import { IconButton } from "../parts/icon";
import { navigate, paths } from "../router";
import type { HeldSeat } from "../visitor";
import { InvitationLink } from "./invitation";
import { allowsRematch, Rematch } from "./rematch";
import { discardGame, hasBegun, startGame } from "./start";

interface Props {
  game: GameView;
  type: GameType;
  seat: HeldSeat;
  action: Action;
  askForHint: () => Promise<void>;
  rejoin: () => void;
}

type SeatMethod = `${"Undo" | "Redo"}Move` | `${"Resign" | "Leave"}Game`;

const seatCall = ({ game, seat }: Props, method: SeatMethod) =>
  call(method, { gameId: game.id, seatToken: seat.token });

const leaveAfter = (props: Props, work: () => Promise<unknown>) => () =>
  props.action.run(() => work().then(() => navigate("/")));

const discard = (props: Props) => leaveAfter(props, () => discardGame(props.game.id, props.seat));

const hasMoved = ({ moves, viewer, canRedo }: GameView) =>
  canRedo ||
  moves.some(({ seat, source }) => seat === viewer && source === "MOVE_SOURCE_UNSPECIFIED");

function WhileWaiting(props: Props) {
  const { game, seat } = props;
  const open = game.seats.some(({ open }) => open);
  if (hasBegun(game)) return <p class="note">The game goes on once both players are back.</p>;
  return (
    <>
      {open && seat.invitation && <InvitationLink id={game.id} code={seat.invitation} />}
      {open && seat.rematchWith && <p>You have offered {seat.rematchWith} a rematch.</p>}
      <p class="note">
        {seat.setup?.opponent === "queue"
          ? "The game starts when the next person asks for an opponent, here or over telnet."
          : "The game starts when you both have this page open. Other pages here will call you."}
      </p>
      <button onClick={discard(props)}>Cancel</button>
    </>
  );
}

function WhilePlaying(props: Props) {
  const { game, action, askForHint } = props;
  const [resigning, setResigning] = useState(false);
  const run = (method: SeatMethod) => () => action.run(() => seatCall(props, method));
  const ownTurn = game.toMove === game.viewer;
  // Only the scene of one's own turn says so, and the button must not come and go.
  const noHint = useRef(false);
  if (ownTurn) noHint.current = game.scene.noHint;
  return (
    <>
      <div class="toolbar">
        {game.casual && (
          <>
            {noHint.current ? (
              <span class="gap" />
            ) : (
              <IconButton
                captioned
                icon="hint"
                label="Hint"
                disabled={!ownTurn || action.busy}
                onClick={() => action.run(askForHint)}
              />
            )}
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
              onClick={leaveAfter(props, () => seatCall(props, "LeaveGame"))}
            />
          </>
        )}
        <IconButton
          captioned
          icon="discard"
          label="Call off"
          disabled={hasMoved(game)}
          onClick={discard(props)}
        />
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

function Afterwards({ game, type, seat, action }: Props) {
  const { setup } = seat;
  const rematch = allowsRematch(game);
  return (
    <>
      {rematch && <Rematch {...{ game, seat, action }} />}
      <div class="row">
        {setup && (!rematch || setup.opponent === "queue") && (
          <button
            class={rematch ? undefined : "primary"}
            disabled={action.busy}
            onClick={() => action.run(() => startGame(setup, type))}
          >
            {rematch ? "Find another opponent" : "Play again"}
          </button>
        )}
        <a class="button" href={paths.newGame(type.name)}>
          New game…
        </a>
      </div>
    </>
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
