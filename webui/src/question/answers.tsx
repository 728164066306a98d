import type { VNode } from "preact";
import { call } from "../api/client";
import { useAction } from "../api/hooks";
import { Refused } from "../components/page";
import { fixAddress } from "../parts";

interface Props {
  deviceId: number;
  /** Leaves out the link to the test, for the page that has it. */
  isTestShown?: boolean;
}

/** The answers to "Does your wheel sometimes scroll the wrong way?" */
export function Answers({ deviceId, isTestShown }: Props): VNode {
  const action = useAction();
  const answer = (kind: "confirmed" | "denied", next: string) =>
    action.run(async () => {
      await call("POST", `/devices/${deviceId}/notes`, { kind, part: "wheel" });
      location.hash = next;
    });
  return (
    <>
      <div class="row">
        <button
          type="button"
          class="primary"
          onClick={() => answer("confirmed", fixAddress("wheel", deviceId))}
        >
          Yes
        </button>
        <button type="button" onClick={() => answer("denied", isTestShown ? "#/" : location.hash)}>
          No, that is me
        </button>
        {!isTestShown && (
          <a class="button" href={`#/question/${deviceId}`}>
            Test it in 20 seconds
          </a>
        )}
      </div>
      <Refused error={action.error} />
    </>
  );
}
