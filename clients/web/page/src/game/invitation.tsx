// Both ends of an invitation. Its code is in the link's fragment, which no server's log sees.
import { useRef, useState } from "preact/hooks";

import { useAction, useAnswer, useTypeOf } from "../api/hooks";
import { call } from "../api/socket";
import type { Int64 } from "../api/types";
import { claimOwnName } from "../names";
import { NameField } from "../parts/name_field";
import { DeadEnd, Pending, Problem } from "../parts/states";
import { paths, useTitle } from "../router";
import { holdSeat } from "../visitor";
import { nameOf } from "../words";
import { Terms } from "./terms";

export function InvitationLink({ id, code }: { id: Int64; code: string }) {
  const link = `${location.origin}${paths.game(id)}#invitation=${encodeURIComponent(code)}`;
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  // Over plain HTTP there is no navigator.clipboard.
  const copy = () => {
    field.current?.select();
    setCopied(document.execCommand("copy"));
  };
  return (
    <div class="inline-form">
      <label class="field">
        <span>Send this link to your opponent</span>
        <input ref={field} readOnly value={link} onFocus={() => field.current?.select()} />
      </label>
      <button class="primary" onClick={copy}>
        {copied ? "Copied" : "Copy"}
      </button>
    </div>
  );
}

export function Invitation(props: { id: Int64; code: string; onDecline: () => void }) {
  const { id: gameId, code: invitation } = props;
  const { data, error } = useAnswer("GetGame", { gameId, withScene: true });
  const type = useTypeOf(data?.game);
  const action = useAction();
  useTitle("Invitation");
  if (error) return <DeadEnd title="This invitation leads nowhere" error={error} />;
  if (!data || !type) return <Pending />;

  const { seats, status } = data.game;
  const free = status === "STATUS_WAITING" ? seats.find((seat) => seat.open) : undefined;
  const join = async () => {
    const { ticket } = await call("JoinGame", { gameId, invitation, ...(await claimOwnName()) });
    holdSeat(gameId, { token: ticket.seatToken, index: ticket.seat });
  };
  return (
    <section class="card narrow">
      <h1>
        {nameOf(seats.find((seat) => !seat.open)?.name)} invites you to {type.title}
      </h1>
      {free ? (
        <Terms game={data.game} type={type} seat={seats.indexOf(free)} />
      ) : (
        <p class="note">The seat is no longer free. Ask for a new link.</p>
      )}
      {free && <NameField />}
      <Problem error={action.error} />
      <div class="row">
        {free && (
          <button class="primary" disabled={action.busy} onClick={() => action.run(join)}>
            Join the game
          </button>
        )}
        <button onClick={props.onDecline}>Watch</button>
      </div>
    </section>
  );
}
