import type { VNode } from "preact";
import { call } from "../api/client";
import { useAction } from "../api/hooks";
import type { Health } from "../api/types";
import { Refused } from "../components/page";
import { fixAddress } from "../parts";

interface Props {
  deviceId: number;
  health: Health;
  /** Leaves out the link to the question's own page, for that page. */
  isOnItsPage?: boolean;
}

/** Whether the question is the one that scrolling down and then up can answer. */
export function asksAboutJumps({ part, asks_about }: Health): boolean {
  return part === "wheel" && (asks_about?.kind ?? "jumps") === "jumps";
}

/** The answers to Detent's question about a part. */
export function Answers({ deviceId, health, isOnItsPage }: Props): VNode {
  const { part, asks_about } = health;
  const action = useAction();
  const answer = (kind: "confirmed" | "denied", next: string) =>
    action.run(async () => {
      await call("POST", `/devices/${deviceId}/notes`, { kind, part, fault: asks_about?.kind });
      location.hash = next;
    });
  return (
    <>
      <div class="row">
        <button
          type="button"
          class="primary"
          onClick={() => answer("confirmed", fixAddress(part, deviceId))}
        >
          Yes
        </button>
        <button type="button" onClick={() => answer("denied", isOnItsPage ? "#/" : location.hash)}>
          No, that is me
        </button>
        {!isOnItsPage && (
          <a class="button" href={`#/question/${deviceId}/${part}`}>
            {asksAboutJumps(health) ? "Test it in 20 seconds" : "Find out"}
          </a>
        )}
      </div>
      <Refused error={action.error} />
    </>
  );
}
