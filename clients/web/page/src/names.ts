// A name is claimed at its first game, with a key that this browser makes and keeps. A new name
// then takes over the record that the visitor had as a guest.
import { call, CallError } from "./api/socket";
import { savedStore } from "./store";
import { guestName, isGuestName, lastGuest, ownName } from "./visitor";

/** Pairs of a name in lower case and its key. */
export const nameKeys = savedStore<[string, string][]>("arbiter.keys", []);

export const keyOf = (name: string) => new Map(nameKeys.value).get(name.toLowerCase());

export function keepKey(name: string, key: string) {
  nameKeys.set([...new Map(nameKeys.value).set(name.toLowerCase(), key)]);
}

function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Claims the visitor's name unless it is theirs already, and gives what a request needs of it. */
export async function claimOwnName(): Promise<{ name: string; nameKeys: string[] }> {
  const name = ownName.value;
  const key = keyOf(name) ?? newKey();
  // Kept first, since the referee may store the key though its answer never comes.
  keepKey(name, key);
  try {
    const guest = lastGuest.value;
    const guestKeys = [keyOf(guest) ?? ""];
    const { tookOver } = await call("ClaimName", { name, key, guest, guestKeys });
    if (isGuestName(name)) lastGuest.set(name);
    if (tookOver) lastGuest.set("");
  } catch (error) {
    const kind = error instanceof CallError ? error.kind : "";
    // The referee takes no more claims for now, but the name can still be played.
    if (kind === "over-limit") return { name, nameKeys: [key] };
    if (kind !== "denied" || !isGuestName(name)) throw error;
    ownName.set(guestName());
    return claimOwnName();
  }
  return { name, nameKeys: [key] };
}
