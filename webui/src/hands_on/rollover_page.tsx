import type { VNode } from "preact";
import type { Device } from "../api/types";
import { Keyboard } from "../components/keyboard";
import { Page, Panel } from "../components/page";
import { mainReading } from "./figures";
import { History } from "./history";
import { TestOutcome } from "./outcome";
import { Pad } from "./pad";
import { useAfter, useKeySamples } from "./page_input";
import { useTest } from "./use_session";

export function RolloverPage({ devices, subject }: { devices: Device[]; subject?: Device }): VNode {
  const test = useTest();
  const down = useKeySamples(test, test.finish);
  const reading = mainReading(test.progress ?? {});
  const { held = 0, most_held = 0 } = reading?.reading === "rollover" ? reading : {};
  // The wait leaves time to try other keys, and a stuck key does not keep the test from ending.
  useAfter(most_held >= 2 && (held === 0 ? 3000 : 10_000), test.finish, held);

  function start(): void {
    test.start({ kind: "rollover", variant: "free", device_id: subject?.id });
  }
  return (
    <Page title="Keys at once" lead="How many keys the keyboard can send together: its rollover.">
      <Pad
        test={test}
        title="Hold down as many letters as you can"
        hint="Lay both hands flat on them, and then let go. The test ends three seconds later."
        isTyped
        onStart={start}
        next={["Finish", test.finish]}
      />
      {test.isRunning && (
        <Panel
          title="The keys that are down"
          lead="A key that you press and that is not marked here is blocked by the others. Which keys you pressed is not stored."
        >
          <Keyboard pressed={down} chatters={new Map()} />
        </Panel>
      )}
      <TestOutcome kind="rollover" test={test} devices={devices} />
      {!test.isRunning && <History kind="rollover" devices={devices} />}
    </Page>
  );
}
