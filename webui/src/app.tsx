import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useApi } from "./api/hooks";
import type { Alert, Device, PartSpec, Status } from "./api/types";
import { setKeyLabels } from "./components/key_layouts";
import { Page } from "./components/page";
import { ThemeButton } from "./components/theme";
import { DevicePage } from "./device/device_page";
import { OverviewPage } from "./overview/overview";
import { AlertPage } from "./pages/alert";
import { AlertsPage } from "./pages/alerts";
import { SignInPage } from "./pages/sign_in";
import { setParts } from "./parts";
import { usePath } from "./router";

const sections = [
  ["", "Overview"],
  ["alerts", "Alerts"],
  ["tests", "Tests"],
  ["fix", "Fixes"],
  ["settings", "Settings"],
] as const;

const tabsOfOtherPages = new Map(
  Object.entries({
    devices: "",
    question: "",
    help: "",
    results: "tests",
    analyze: "tests",
    checkup: "tests",
    method: "tests",
    privacy: "settings",
    "bug-report": "",
  }),
);

function NotFound(): VNode {
  return (
    <Page title="Not found">
      <p>
        There is nothing here; it may have been merged or forgotten.{" "}
        <a href="#/">See the overview.</a>
      </p>
    </Page>
  );
}

let otherPages: typeof import("./other_pages") | undefined;

function OtherPage(props: { path: string[]; status: Status; devices: Device[] }): VNode | null {
  const [outcome, setOutcome] = useState<"loaded" | "failed">();
  useEffect(() => {
    if (otherPages) return;
    import("./other_pages").then(
      (loaded) => {
        otherPages = loaded;
        setOutcome("loaded");
      },
      () => setOutcome("failed"),
    );
  }, []);
  if (otherPages)
    return otherPages.otherPageFor(props.path, props.status, props.devices) ?? <NotFound />;
  return outcome === "failed" ? (
    <Page title="This page could not be loaded">
      <p>Reload it to try again.</p>
    </Page>
  ) : null;
}

function pageFor(path: string[], status: Status, devices: Device[], alerts: Alert[]): VNode {
  const [section, id] = path;
  if (section === "") return <OverviewPage status={status} devices={devices} />;
  if (section === "alerts" && !id) return <AlertsPage devices={devices} alerts={alerts} />;
  if (section !== "alerts" && section !== "devices")
    return <OtherPage path={path} status={status} devices={devices} />;

  const alert = section === "alerts" ? alerts.find((one) => one.id === Number(id)) : undefined;
  const deviceId = section === "devices" ? Number(id) : alert?.device_id;
  const device = devices.find((one) => one.id === deviceId);
  if (!device) return <NotFound />;
  if (alert) return <AlertPage alert={alert} device={device} />;
  return <DevicePage device={device} part={path[2]} devices={devices} alerts={alerts} />;
}

/** The files of one release do not work with those of another. */
function useReloadAfterUpgrade(version?: string): void {
  const first = useRef(version);
  first.current ??= version;
  if (version && version !== first.current) location.reload();
}

function Navigation({ section, openAlerts }: { section?: string; openAlerts: number }): VNode {
  const current = tabsOfOtherPages.get(section ?? "") ?? section;
  return (
    <nav aria-label="Main">
      {sections.map(([path, name]) => (
        <a key={path} href={`#/${path}`} aria-current={path === current ? "page" : undefined}>
          {name}
          {path === "alerts" && openAlerts > 0 && (
            <span class="count">
              {openAlerts}
              <span class="visually-hidden"> open</span>
            </span>
          )}
        </a>
      ))}
    </nav>
  );
}

export function App({ isLinkGood }: { isLinkGood: boolean }): VNode {
  const path = usePath();
  const status = useApi<Status>("/status");
  const devices = useApi<Device[]>("/devices", 1500).data;
  const alerts = useApi<Alert[]>("/alerts").data;
  const parts = useApi<PartSpec[]>("/parts").data;
  useReloadAfterUpgrade(status.data?.version);
  if (parts) setParts(parts);
  setKeyLabels(status.data?.key_labels);
  const isSignedOut = status.error?.status === 401;
  const openAlerts =
    alerts?.filter((alert) => alert.status === "open" && !alert.verdict.relief).length ?? 0;

  return (
    <>
      <header>
        <div class="bar">
          <a class="brand" href="#/">
            <img src="/icon.svg" alt="" width="28" height="28" />
            Detent
          </a>
          {!isSignedOut && <Navigation section={path[0]} openAlerts={openAlerts} />}
          <ThemeButton />
        </div>
        {status.data?.demo && (
          <p class="banner">
            <strong>Demo.</strong> These devices and their history are simulated, and nothing is
            kept.
          </p>
        )}
        {status.data?.paused && !status.error && (
          <p class="banner" role="status">
            <strong>{status.data.summary.text}.</strong>{" "}
            {status.data.paused === "by_user" && <a href="#/settings">Resume in the settings</a>}
          </p>
        )}
        {status.error && !isSignedOut && (
          <p class="banner bad" role="alert">
            {status.error.message} Start it
            {status.data && (
              <>
                {" "}
                with <code>{status.data.commands.start}</code>
              </>
            )}
            , and this page will catch up.
          </p>
        )}
        {status.data?.recovery && (
          <p class="banner bad" role="alert">
            {status.data.recovery}
          </p>
        )}
        {status.data?.storage_error && (
          <p class="banner bad" role="alert">
            History is not being stored: {status.data.storage_error}. Detent keeps trying.
          </p>
        )}
      </header>
      <main key={path.join("/")}>
        {isSignedOut ? (
          <SignInPage isLinkGood={isLinkGood} command={status.error?.command ?? ""} />
        ) : (
          // What a daemon that has gone said last is no longer true.
          !status.error &&
          status.data &&
          parts &&
          devices &&
          alerts &&
          pageFor(path, status.data, devices, alerts)
        )}
      </main>
    </>
  );
}
