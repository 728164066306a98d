import type { VNode } from "preact";
import { call } from "../api/client";
import { useAction } from "../api/hooks";
import type { Part } from "../api/types";
import { Refused } from "../components/page";

const labels = { confirmed: "It does misbehave", denied: "That was me" } as const;

/** Puts what the owner says of a part into the device's log. */
export function OwnersWord(props: {
  deviceId: number;
  part: Part;
  kind: keyof typeof labels;
}): VNode {
  const { deviceId, part, kind } = props;
  const action = useAction();
  const say = () => action.run(() => call("POST", `/devices/${deviceId}/notes`, { kind, part }));
  return (
    <>
      <button type="button" onClick={say}>
        {labels[kind]}
      </button>
      <Refused error={action.error} />
    </>
  );
}
