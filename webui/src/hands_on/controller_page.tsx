import type { VNode } from "preact";
import type { Device } from "../api/types";
import { Page } from "../components/page";
import { ControllerStages } from "./controller_stages";
import { History } from "./history";
import { TestOutcome } from "./outcome";
import { Pad } from "./pad";
import { useTest } from "./use_session";

export function ControllerPage({
  devices,
  subject,
}: {
  devices: Device[];
  subject?: Device;
}): VNode {
  const test = useTest();
  return (
    <Page
      title="Controller test"
      lead={
        subject
          ? `For ${subject.name}. The result goes on its trend.`
          : "Finds sticks that drift, jump or snap back, triggers that fall short, and buttons that are dead or count twice."
      }
      actions={
        test.isRunning && (
          <button type="button" onClick={test.reset}>
            Cancel
          </button>
        )
      }
    >
      {test.isRunning ? (
        <ControllerStages test={test} finish={test.finish} />
      ) : (
        <>
          <Pad
            test={test}
            title="Four short stages"
            hint="Letting the sticks go, turning them, the triggers and the buttons. About a minute."
            onStart={() =>
              test.start({ kind: "controller", variant: "full", device_id: subject?.id })
            }
            next={["Finish", test.finish]}
          />
          <TestOutcome kind="controller" test={test} devices={devices} />
          <History kind="controller" devices={devices} />
        </>
      )}
    </Page>
  );
}
