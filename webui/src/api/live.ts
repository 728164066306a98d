import { useEffect, useRef } from "preact/hooks";
import { token } from "./client";
import type { LiveMessage } from "./types";

type Listener = (message: LiveMessage) => void;

export const retryMs = 2000;
const listeners = new Set<Listener>();
let socket: WebSocket | undefined;

function tell(message: LiveMessage): void {
  for (const listener of listeners) listener(message);
}

/** Makes everything on the page fetch its data again. */
export function refresh(): void {
  tell({ type: "changed" });
}

export function isConnected(): boolean {
  return socket?.readyState === WebSocket.OPEN;
}

function connect(): void {
  if (socket || document.hidden || !token()) return;
  socket = new WebSocket(`ws://${location.host}/api/v1/live`, ["detent.v1", `bearer.${token()}`]);
  socket.onopen = refresh;
  socket.onmessage = (event: MessageEvent<string>) => tell(JSON.parse(event.data));
  socket.onclose = () => {
    socket = undefined;
    if (!document.hidden) refresh();
    setTimeout(connect, retryMs);
  };
}

/** A hidden tab hangs up, so that one left open all day costs the daemon nothing. */
export function stayConnected(): void {
  document.addEventListener("visibilitychange", () =>
    document.hidden ? socket?.close() : connect(),
  );
  connect();
}

export function useLive(listener: Listener): void {
  const latest = useRef(listener);
  latest.current = listener;
  useEffect(() => {
    const forward: Listener = (message) => latest.current(message);
    listeners.add(forward);
    return () => listeners.delete(forward);
  }, []);
}
