import { useEffect, useState } from "preact/hooks";

/** A value outside the component tree that components can follow. */
export class Store<T> {
  private readonly listeners = new Set<(value: T) => void>();

  constructor(public value: T) {}

  set(value: T) {
    this.value = value;
    for (const listener of this.listeners) listener(value);
  }

  subscribe(listener: (value: T) => void) {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }
}

export function useStore<T>(store: Store<T>): T {
  const [, setSeen] = useState(store.value);
  useEffect(() => {
    setSeen(store.value);
    return store.subscribe(setSeen);
  }, [store]);
  return store.value;
}

/** Kept by the browser and shared by its tabs. Where storage is denied, it lasts for the visit. */
export function savedStore<T>(key: string, fallback: T): Store<T> {
  const read = () => {
    try {
      return (JSON.parse(localStorage.getItem(key) ?? "null") as T | null) ?? fallback;
    } catch {
      return fallback;
    }
  };
  const write = (value: T) => {
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {
      // The value is still in memory.
    }
  };
  const store = new Store(read());
  write(store.value);
  store.subscribe(write);
  addEventListener("storage", (event) => event.key === key && store.set(read()));
  return store;
}
