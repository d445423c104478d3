// Games that move no rating.
import { useTypeOf } from "../api/hooks";
import { call } from "../api/socket";
import { navigate, paths } from "../router";
import { holdSeat } from "../visitor";
import { Act, Card, Form } from "./parts";
import type { Arena, LeaderboardRow, Whose } from "./types";

export function Challenge({ whose, opponents }: { whose: Whose; opponents: LeaderboardRow[] }) {
  if (!opponents.length) return null;
  const challenge = async (value: (name: string) => string) => {
    await call("Challenge", { ...whose, opponent: value("opponent") });
    return `Two games against ${value("opponent")} will appear under Games.`;
  };
  // By name, so that the list holds still while the ranks change.
  const group = (label: string, baselines: boolean) => {
    const names = opponents.flatMap(({ name, baseline }) => (baseline === baselines ? name : []));
    return (
      names.length > 0 && (
        <optgroup label={label}>
          {names.sort().map((name) => (
            <option key={name}>{name}</option>
          ))}
        </optgroup>
      )
    );
  };
  return (
    <Card title="Challenge">
      <Form button="Play two unrated games" onSubmit={challenge}>
        <label class="field">
          <span>Opponent</span>
          <select name="opponent">
            {group("Baselines", true)}
            {group("Classmates", false)}
          </select>
        </label>
      </Form>
    </Card>
  );
}

export function PlayByHand({ arena, whose }: { arena: Arena; whose: Whose }) {
  const seats = useTypeOf(arena.settings)?.seats ?? [];
  if (seats.length < 2) return null;
  const play = async (seat: number) => {
    const { gameId, ticket } = await call("PlayOwnBot", { ...whose, seat });
    holdSeat(gameId, { token: ticket.seatToken, index: ticket.seat });
    navigate(paths.game(gameId));
  };
  return (
    <Card title="Play it by hand">
      <div class="row">
        {seats.map((name, seat) => (
          <Act key={name} label={`Play as ${name}`} work={() => play(seat)} />
        ))}
      </div>
    </Card>
  );
}
