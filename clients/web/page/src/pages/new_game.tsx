import { useState } from "preact/hooks";

import { useAction, useAnswer, useGameTypes } from "../api/hooks";
import type { GameType, Options, TimeControl } from "../api/types";
import { startGame, usualOpponent } from "../game/start";
import { NameField } from "../parts/name_field";
import { DeadEnd, Pending, Problem } from "../parts/states";
import { useTitle } from "../router";
import type { Setup } from "../visitor";
import { capitalized } from "../words";

/** Labels, by the value that each stands for. */
type Choices = Record<string, string>;

const clocks: Choices = {
  "": "None",
  "1+1": "1 min + 1 s",
  "3+2": "3 min + 2 s",
  "10+5": "10 min + 5 s",
};

function timeControl(choice: string): TimeControl | undefined {
  if (!choice) return undefined;
  const [minutes = 0, seconds = 0] = choice.split("+").map(Number);
  return { bankUs: String(minutes * 60e6), incrementUs: String(seconds * 1e6), moveLimitUs: "0" };
}

function opponents(type: GameType): Choices {
  return {
    ...(type.levels > 0 && { adaptive: "Adaptive" }),
    easy: "Easy",
    medium: "Medium",
    hard: "Hard",
    plugin: "A plugin",
    friend: "A friend",
    queue: "Anyone",
  };
}

function useChoice(legend: string, choices: Choices, usual = Object.keys(choices)[0] ?? "") {
  const [chosen, setChosen] = useState(usual);
  const field = (
    <fieldset class="choices">
      <legend>{legend}</legend>
      {Object.entries(choices).map(([value, label]) => (
        <label key={value}>
          <input
            type="radio"
            name={legend}
            checked={value === chosen}
            onChange={() => setChosen(value)}
          />
          {label}
        </label>
      ))}
    </fieldset>
  );
  return [chosen, field] as const;
}

function usePluginChoice(game: string) {
  const { data, error } = useAnswer("ListPlugins", { game, pageSize: 1000 });
  const [chosen, setChosen] = useState<string>();
  const plugin = data?.plugins.find(({ name }) => name === chosen) ?? data?.plugins[0];
  const field = data ? (
    <label class="field">
      <span>Plugin</span>
      <select value={plugin?.name} onChange={(event) => setChosen(event.currentTarget.value)}>
        {data.plugins.map(({ name }) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      <small>{plugin?.description}</small>
    </label>
  ) : (
    <Pending error={error} />
  );
  return [plugin?.name ?? "", field] as const;
}

/** The options that the choice of a side does not already decide. */
function useOptions(type: GameType) {
  const [values, setValues] = useState<Options>(
    type.roles.length === 1 ? type.roles[0]!.options : {},
  );
  const free = type.options.filter(
    ({ key }) => key in values || !type.roles.some((role) => key in role.options),
  );
  const fields = free.length > 0 && (
    <details>
      <summary>Rules</summary>
      {free.map(({ key, help, defaultValue }) => (
        <label class="field" key={key}>
          <span>{help}</span>
          <input
            name={key}
            value={values[key] ?? defaultValue}
            autocapitalize="off"
            onInput={(event) => setValues({ ...values, [key]: event.currentTarget.value })}
          />
        </label>
      ))}
    </details>
  );
  return [values, fields] as const;
}

function NewGameForm({ type }: { type: GameType }) {
  const sides = Object.fromEntries(type.roles.map(({ name }) => [name, capitalized(name)]));
  const [against, opponentField] = useChoice("Opponent", opponents(type), usualOpponent(type));
  const [side, sideField] = useChoice("Your side", sides);
  const [clock, clockField] = useChoice("Clock", clocks);
  const [plugin, pluginField] = usePluginChoice(type.name);
  const [options, optionFields] = useOptions(type);
  const action = useAction();
  useTitle(`New game of ${type.title}`);

  const submit = (event: Event) => {
    event.preventDefault();
    const role = type.roles.find(({ name }) => name === side);
    const person = against === "friend" || against === "queue";
    const setup: Setup = {
      game: type.name,
      seat: role?.seat ?? 0,
      options: { ...(against !== "queue" && role?.options), ...options },
      opponent: person ? against : { player: against === "plugin" ? plugin : against },
      clock: timeControl(clock),
    };
    action.run(() => startGame(setup, type));
  };

  return (
    <form class="card narrow" onSubmit={submit}>
      <h1>{type.title}</h1>
      <p class="note">{type.howToPlay}</p>
      {type.seats.length > 1 && opponentField}
      {against === "plugin" && pluginField}
      {against === "queue" ? (
        <p class="note">
          {type.options.some(({ variant }) => variant)
            ? "If someone is already waiting for the same variant, their clock and other options apply."
            : "If someone is already waiting, their clock and options apply."}
        </p>
      ) : (
        type.roles.length > 1 && sideField
      )}
      {clockField}
      <NameField />
      {optionFields}
      <Problem error={action.error} />
      <button class="primary large" disabled={action.busy}>
        Start the game
      </button>
    </form>
  );
}

export function NewGamePage({ game }: { game: string }) {
  const types = useGameTypes();
  const type = types?.find(({ name }) => name === game);
  if (type) return <NewGameForm type={type} />;
  return types ? <DeadEnd title="There is no such game" /> : <Pending />;
}
