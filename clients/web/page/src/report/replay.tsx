import { useEffect, useMemo, useState } from "preact/hooks";

import { IconButton } from "../parts/icon";
import { SceneView } from "../scene/scene";
import { SeatMark } from "../scene/seat_mark";
import { type Frame, games, index, readFrames, type ReportedGame, tournament } from "./data";

/** Whose games are listed. An empty opponent is anyone. */
export interface Pairing {
  entry: string;
  opponent: string;
}

function verdict({ names, winner, ending }: ReportedGame) {
  if (names.length === 1) return ending;
  return `${winner < 0 ? "drawn" : `${names[winner]} won`}, ${ending}`;
}

interface SelectProps {
  label: string;
  value: string;
  choices: [value: string, text: string][];
  onChange: (value: string) => void;
}

function Select({ label, value, choices, onChange }: SelectProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {choices.map(([value, text]) => (
          <option value={value}>{text}</option>
        ))}
      </select>
    </label>
  );
}

function GameReplay({ game }: { game: ReportedGame }) {
  const [frames, setFrames] = useState<Frame[]>([]);
  const [step, setStep] = useState(0);
  useEffect(() => void readFrames(game).then(setFrames), [game]);
  const frame = frames[step];
  if (!frame) return null;
  const button = (icon: "back" | "next", label: string, to: number) => (
    <IconButton icon={icon} label={label} disabled={!frames[to]} onClick={() => setStep(to)} />
  );
  return (
    <>
      <div class="card">
        {game.names.map((name, seat) => (
          <p class="player">
            <SeatMark scene={frame} seat={seat} />
            {index.seats[seat]}: {name} <b>{frame.tallies[seat]}</b>
          </p>
        ))}
        <div class="stepper">
          {button("back", "Previous move", step - 1)}
          <input
            type="range"
            aria-label="Move"
            max={game.moves}
            value={step}
            onInput={(event) => setStep(event.currentTarget.valueAsNumber)}
          />
          {button("next", "Next move", step + 1)}
        </div>
        <p role="status">
          {step === 0 ? "The start." : `Move ${step} of ${game.moves}: ${frame.move}.`}
          {step === game.moves && ` Result: ${verdict(game)}.`}
        </p>
      </div>
      <div class="stage">
        <SceneView scene={frame} />
      </div>
    </>
  );
}

export function Replay({
  pairing,
  onChange,
}: {
  pairing: Pairing;
  onChange: (to: Pairing) => void;
}) {
  const { entry, opponent } = pairing;
  const [chosen, setChosen] = useState("");
  const listed = useMemo(() => {
    const met = (names: string[]) => !opponent || names.length === 1 || names.includes(opponent);
    return games.filter(({ names }) => names.includes(entry) && met(names));
  }, [entry, opponent]);
  const game = listed.find(({ id }) => String(id) === chosen) ?? listed[0];
  const everyone = tournament.standings.map(({ tally }): [string, string] => [
    tally.name,
    tally.name,
  ]);
  return (
    <div class="replay">
      <div class="card">
        <Select
          label="Entry"
          value={entry}
          choices={everyone}
          onChange={(entry) => onChange({ entry, opponent })}
        />
        <Select
          label="Opponent"
          value={opponent}
          choices={[["", "Anyone"], ...everyone]}
          onChange={(opponent) => onChange({ entry, opponent })}
        />
        <Select
          label="Game"
          value={String(game?.id)}
          choices={listed.map((game) => [
            String(game.id),
            `${game.names.join(" – ")}: ${verdict(game)} (#${game.id})`,
          ])}
          onChange={setChosen}
        />
      </div>
      {game ? <GameReplay key={game} game={game} /> : <p>These two played no game.</p>}
    </div>
  );
}
