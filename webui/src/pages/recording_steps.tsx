import type { VNode } from "preact";
import { CopyButton } from "../components/copy_button";
import { Details } from "../components/page";

const stepsOnLinux = [
  "Install the package evtest, and run this in a terminal: sudo evtest | tee recording.txt",
  "Type the number that it lists for your device, and press Enter.",
  "Use the part that misbehaves for two minutes. Scroll a long way up, and then a long way down. Click a button or press a key about once a second. Push a stick to its edge, let go and wait a second, ten times.",
  "Press Ctrl-C, and send me the file recording.txt. For a keyboard it contains every key that you pressed, so type no password meanwhile.",
];

/** For asking someone else, who will not install Detent, for a recording. */
export function RecordingSteps(): VNode {
  return (
    <Details label="Steps to send to someone who will not install Detent">
      <ol>
        {stepsOnLinux.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
      <p class="quiet">
        These are for Linux. On Windows, MouseTester's saved log shows clicks, freezes and the
        polling rate, but not the wheel.
      </p>
      <div class="row">
        <CopyButton
          label="Copy the steps"
          text={stepsOnLinux.map((step, i) => `${i + 1}. ${step}`).join("\n")}
        />
      </div>
    </Details>
  );
}
