import type { VNode } from "preact";
import { call } from "../api/client";
import { useApi } from "../api/hooks";
import type { Device, Settings, Status, Tray } from "../api/types";
import { ConfirmButton } from "../components/confirm";
import { Panel } from "../components/page";
import { changeSettings, StartAtLogin, Switch } from "../components/switch";

/** The switches of the tray's menu, which some desktops cannot show. */
export function RunningPanel(props: {
  settings: Settings;
  status: Status;
  devices: Device[];
}): VNode {
  const { settings, status, devices } = props;
  const trayError = useApi<Tray>("/tray").data?.error;
  const repaired = devices.filter((device) => device.repair.on);
  return (
    <Panel
      title="Watching"
      lead="Detent also pauses while the screen is locked, or another user has it."
    >
      <StartAtLogin />
      <Switch
        label="Pause watching"
        isOn={settings.paused ?? false}
        onChange={(paused) => changeSettings({ paused })}
      />
      {repaired.length > 0 && (
        <Switch
          label="Pause repair for an hour"
          isOn={repaired.some((device) => device.repair.paused)}
          onChange={(paused) => call("PATCH", "/repair", { paused })}
        />
      )}
      <div class="row">
        <ConfirmButton
          label="Quit Detent"
          question="Quit Detent?"
          confirm="Quit"
          onConfirm={() => call("POST", "/quit")}
        >
          <p>
            Nothing is watched or repaired until you start it again. To do that, run{" "}
            <code>{status.commands.start}</code>
            {settings.start_at_login && ", or log in anew"}.
          </p>
        </ConfirmButton>
      </div>
      {trayError && <p>There is no tray icon because {trayError}.</p>}
    </Panel>
  );
}
