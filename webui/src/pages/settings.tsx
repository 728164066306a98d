import type { VNode } from "preact";
import { call } from "../api/client";
import { useApi } from "../api/hooks";
import type { Settings } from "../api/types";
import { Page, Panel } from "../parts/page";
import { SaveForm } from "../parts/save_form";

const periods: [keyof Settings, string][] = [
  ["keep_events_days", "Wheel and button events"],
  ["keep_hourly_counts_days", "Hourly counts"],
  ["keep_daily_counts_days", "Daily counts and worst strokes"],
  ["keep_test_results_days", "Test results"],
  ["keep_alerts_days", "Closed alerts"],
];

function RetentionForm({ settings }: { settings: Settings }): VNode {
  function save(form: FormData): Promise<unknown> {
    const body = Object.fromEntries(
      periods.map(([name]) => [name, Number(form.get(name)) || null]),
    );
    return call("PATCH", "/settings", body);
  }
  return (
    <SaveForm onSave={save}>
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
    </SaveForm>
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
