import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { useAction, useApi } from "../api/hooks";
import type { Settings } from "../api/types";
import { Page, Panel, Refused } from "../parts/page";

const periods: [keyof Settings, string][] = [
  ["keep_events_days", "Wheel and button events"],
  ["keep_hourly_counts_days", "Hourly counts"],
  ["keep_daily_counts_days", "Daily counts and worst strokes"],
  ["keep_test_results_days", "Test results"],
  ["keep_alerts_days", "Closed alerts"],
];

function RetentionForm({ settings }: { settings: Settings }): VNode {
  const action = useAction();
  const [isSaved, setSaved] = useState(false);
  function save(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const body = Object.fromEntries(
      periods.map(([name]) => [name, Number(form.get(name)) || null]),
    );
    void action.run(() => call("PATCH", "/settings", body).then(() => setSaved(true)));
  }
  return (
    <form class="stack" onSubmit={save} onInput={() => setSaved(false)}>
      <div class="fields">
        {periods.map(([name, text]) => (
          <label key={name}>
            {text}
            <input
              name={name}
              type="number"
              min="1"
              max="36500"
              placeholder="For good"
              defaultValue={String(settings[name] ?? "")}
            />
          </label>
        ))}
      </div>
      <div class="row">
        <button type="submit" class="primary">
          Save
        </button>
        <span role="status">{isSaved && "Saved."}</span>
      </div>
      <Refused error={action.error} />
    </form>
  );
}

export function SettingsPage({ version }: { version: string }): VNode {
  const settings = useApi<Settings>("/settings").data;
  return (
    <Page title="Settings" lead={`Detent ${version}`}>
      <Panel
        title="Days to keep history"
        lead="Leave a box empty to keep that for good. A shorter period deletes what is older as soon as you save."
      >
        {settings && <RetentionForm settings={settings} />}
      </Panel>
      <Panel title="Privacy">
        <p>
          Detent stores when the wheel turned and when a mouse button was pressed. It never stores
          keys, pointer positions, or the names of windows and programs, and it connects to nothing.
        </p>
      </Panel>
    </Page>
  );
}
