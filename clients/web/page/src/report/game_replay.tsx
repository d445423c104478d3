import { useEffect, useState } from "preact/hooks";

import { IconButton } from "../parts/icon";
import { SceneView } from "../scene/scene";
import { SeatMark } from "../scene/seat_mark";
import { type Frame, index, readFrames, type ReportedGame } from "./data";

export function verdict({ names, winner, ending }: ReportedGame) {
  if (names.length === 1) return ending;
  return `${winner < 0 ? "drawn" : `${names[winner]} won`}, ${ending}`;
}

interface SelectProps {
  label: string;
  value: string;
  choices: [value: string, text: string][];
  onChange: (value: string) => void;
}

export function Select({ label, value, choices, onChange }: SelectProps) {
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

export function GameReplay({ game, from = 0 }: { game: ReportedGame; from?: number }) {
  const [frames, setFrames] = useState<Frame[]>([]);
  const [step, setStep] = useState(from);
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
