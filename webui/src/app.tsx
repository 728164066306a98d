import type { VNode } from "preact";
import { useApi } from "./api/hooks";
import type { Alert, Device, PartSpec, Status } from "./api/types";
import { CheckupPage } from "./checkup/checkup_page";
import { setKeyLabels } from "./components/key_layouts";
import { Page } from "./components/page";
import { ThemeButton } from "./components/theme";
import { DevicePage } from "./device/device_page";
import { FixPage } from "./fix/fix_page";
import { testPageFor } from "./hands_on/index_page";
import { ResultPage } from "./hands_on/result_page";
import { OverviewPage } from "./overview/overview";
import { AlertPage } from "./pages/alert";
import { AlertsPage } from "./pages/alerts";
import { AnalyzePage } from "./pages/analyze";
import { BugReportPage } from "./pages/bug_report";
import { MethodPage } from "./pages/method";
import { PrivacyPage } from "./pages/privacy";
import { SettingsPage } from "./pages/settings";
import { SignInPage } from "./pages/sign_in";
import { setParts } from "./parts";
import { QuestionPage } from "./question/question_page";
import { usePath } from "./router";
import { SymptomPage } from "./symptom/symptom_page";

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

function pageFor(path: string[], status: Status, devices: Device[], alerts: Alert[]): VNode {
  const [section, id] = path;
  if (section === "") return <OverviewPage status={status} devices={devices} />;
  if (section === "help")
    return <SymptomPage name={id} deviceId={Number(path[2])} devices={devices} />;
  if (section === "tests") return testPageFor(path.slice(1), devices);
  if (section === "checkup")
    return <CheckupPage devices={devices} subject={devices.find((one) => one.id === Number(id))} />;
  if (section === "fix")
    return <FixPage part={id} deviceId={Number(path[2])} guide={path[3]} devices={devices} />;
  if (section === "results") return <ResultPage id={Number(id)} devices={devices} />;
  if (section === "method") return <MethodPage topic={id} />;
  if (section === "settings") return <SettingsPage status={status} devices={devices} />;
  if (section === "analyze") return <AnalyzePage />;
  if (section === "bug-report")
    return (
      <BugReportPage
        device={devices.find((one) => one.id === Number(id))}
        homepage={status.homepage}
      />
    );
  if (section === "privacy") return <PrivacyPage />;
  if (section === "alerts" && !id) return <AlertsPage devices={devices} alerts={alerts} />;

  const alert = section === "alerts" ? alerts.find((one) => one.id === Number(id)) : undefined;
  const deviceId = section === "devices" || section === "question" ? Number(id) : alert?.device_id;
  const device = devices.find((one) => one.id === deviceId);
  if (device && alert) return <AlertPage alert={alert} device={device} />;
  if (device && section === "question") return <QuestionPage device={device} part={path[2]} />;
  if (device) {
    return <DevicePage device={device} part={path[2]} devices={devices} alerts={alerts} />;
  }
  return (
    <Page title="Not found">
      <p>
        There is nothing here; it may have been merged or forgotten.{" "}
        <a href="#/">See the overview.</a>
      </p>
    </Page>
  );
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
