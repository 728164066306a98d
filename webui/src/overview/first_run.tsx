import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useLive } from "../api/live";
import type { Device, Status } from "../api/types";
import { Icon } from "../components/icon";
import { Command } from "../components/problem";
import { StartAtLogin } from "../components/switch";
import { isWatched, wheelOf } from "../devices";

const patienceMs = 10_000;
const afterPageScrolledMs = 1500;

/** True once there has been time for a mouse to answer, which is soon if the page felt a wheel. */
function useWaitedLongEnough(): boolean {
  const [hasWaited, setWaited] = useState(false);
  useEffect(() => {
    const timers = [setTimeout(() => setWaited(true), patienceMs)];
    const hurry = () => timers.push(setTimeout(() => setWaited(true), afterPageScrolledMs));
    addEventListener("wheel", hurry, { once: true, passive: true });
    return () => {
      removeEventListener("wheel", hurry);
      timers.forEach(clearTimeout);
    };
  }, []);
  return hasWaited;
}

interface Props {
  devices: Device[];
  status: Status;
  onDone: () => void;
}

/** What to say while no wheel can answer, or undefined if one can. */
function obstacleIn({ paused, problems }: Status, devices: Device[]): string | undefined {
  if (paused) return "Detent starts to watch once it is resumed.";
  if (devices.some((device) => wheelOf(device) && !device.virtual && device.capture === "live"))
    return undefined;
  return problems.some(({ cause }) => cause !== "no_mouse")
    ? "Detent starts to watch as soon as it can read your mouse."
    : "You can try the check-up and the tests now, even without a mouse.";
}

export function FirstRun({ devices, status, onDone }: Props): VNode {
  const [answeredId, setAnsweredId] = useState<number>();
  useLive((message) => message.type === "wheel" && setAnsweredId(message.device_id));
  const hasWaited = useWaitedLongEnough();
  const answered =
    devices.find((device) => device.id === answeredId) ??
    devices.find(
      (device) => isWatched(device) && device.capture === "live" && wheelOf(device)?.uses,
    );
  // A wheel behind a receiver is judged only from its first whole notch on.
  const isUnproven = (device: Device) => !device.virtual && wheelOf(device)?.uses === 0;
  const obstacle = obstacleIn(status, devices);
  const isHeard =
    !obstacle && answered !== undefined && (isWatched(answered) || isUnproven(answered));

  let title = "Scroll now";
  let news = "Turn your mouse's wheel, and Detent will show which device answered.";
  if (obstacle) [title, news] = ["Welcome to Detent", obstacle];
  else if (isHeard) {
    title = `${answered.name} answered`;
    news = "Detent is watching its wheel. Use it as usual; you will be told if it starts to wear.";
  } else if (answered)
    news = `Only “${answered.name}” answered, and it is not a real mouse's wheel.`;
  else if (hasWaited) news = "No device has answered.";

  return (
    <section class={`panel first-run ${isHeard ? "healthy" : ""}`} aria-label="First run">
      <div class="beacon">
        <Icon name={isHeard ? "healthy" : "mouse"} />
      </div>
      <div class="stack">
        <div role="status">
          <h2>{title}</h2>
          <p class="quiet">{news}</p>
        </div>
        {hasWaited && !isHeard && !obstacle && (
          <div class="notice">
            <p>
              A touchpad does not count. If you did turn a wheel, a remapper or a virtual machine
              may have taken over the mouse. This shows what Detent sees:
            </p>
            <Command text={status.commands.doctor} />
          </div>
        )}
        <StartAtLogin />
      </div>
      <button type="button" class={isHeard ? "primary" : ""} onClick={onDone}>
        {isHeard ? "Got it" : "Dismiss"}
      </button>
    </section>
  );
}
