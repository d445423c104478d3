// What is shown while there is nothing else to show.
import type { ComponentChildren } from "preact";

import { useTitle } from "../router";
import { sentence } from "../words";

export function Problem({ error }: { error?: Error }) {
  if (!error) return null;
  return (
    <p class="problem" role="alert">
      {sentence(error.message)}
    </p>
  );
}

export function Pending({ error }: { error?: Error }) {
  if (error)
    return <Problem error={new Error(`${sentence(error.message)} Reload to try again.`)} />;
  return (
    <p class="loading" role="status">
      Loading…
    </p>
  );
}

export function Empty({ children }: { children: ComponentChildren }) {
  return <p class="empty">{children}</p>;
}

export function DeadEnd({ title, error }: { title: string; error?: Error }) {
  useTitle(title);
  return (
    <div class="dead-end">
      <h1>{title}</h1>
      <p>{error && sentence(error.message)} Check the link, or start from one of these.</p>
      <div class="row">
        <a class="button primary" href="/">
          Play a game
        </a>
        <a class="button" href="/watch">
          Watch
        </a>
      </div>
    </div>
  );
}
