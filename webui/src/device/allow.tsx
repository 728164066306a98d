import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { call } from "../api/client";
import { useAction, useApi } from "../api/hooks";
import type { Device, Permission } from "../api/types";
import { Details, Refused } from "../components/page";
import { Command } from "../components/problem";
import { takeFocus } from "../second_clicks";

interface Props {
  device: Device;
  role: string;
  /** Of the button while permission is lacking, and once it is there. */
  label: string;
  labelOnceAllowed?: string;
  isFocused?: boolean;
  onClick?: () => Promise<unknown>;
}

/** A program that Detent cannot follow has taken the device, so no permission would help. */
export function isTaken(device: Device, role: string): boolean {
  return device.capture === "silent" && device.kind === role;
}

/** A button that first gets all the permission that a device's repair lacks, with one password. */
export function Allow(props: Props): VNode | null {
  const { device, role, label, labelOnceAllowed = label, isFocused, onClick } = props;
  const route = `/devices/${device.id}/permission?role=${role}`;
  const permission = useApi<Permission>(route).data;
  const action = useAction();
  const button = useRef<HTMLButtonElement>(null);
  const isKnown = permission !== undefined;
  useEffect(() => {
    if (isFocused) takeFocus(button.current);
  }, [isKnown]);
  if (isTaken(device, role))
    return <p role="status">Repair cannot start while another program has this {role}.</p>;
  if (!permission) return null;

  const { needed, consents, command, dialog } = permission;
  async function allow(): Promise<void> {
    if (needed) await call("POST", route);
    await onClick?.();
  }
  const inTerminal = command && (
    <>
      <Command text={command} />
      <p class="quiet">Run that in a terminal. There is no need to log out or restart.</p>
    </>
  );
  return (
    <>
      {consents.length > 0 && (
        <div class="notice">
          {consents.map((consent) => (
            <p key={consent}>{consent}</p>
          ))}
        </div>
      )}
      {needed && !dialog ? (
        inTerminal
      ) : (
        <div class="row">
          <button type="button" class="primary" ref={button} onClick={() => action.run(allow)}>
            {needed ? label : labelOnceAllowed}
          </button>
          {needed && action.isRunning && <span role="status">Enter your password if asked.</span>}
        </div>
      )}
      <Refused error={action.error} />
      {needed && dialog && <Details label="Or use a terminal">{inTerminal}</Details>}
    </>
  );
}
