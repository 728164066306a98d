// The tests, the guides and the settings. This file is loaded when one of them is first opened.
import type { VNode } from "preact";
import type { Device, Status } from "./api/types";
import { CheckupPage } from "./checkup/checkup_page";
import { FixPage } from "./fix/fix_page";
import { testPageFor } from "./hands_on/index_page";
import { ResultPage } from "./hands_on/result_page";
import { AnalyzePage } from "./pages/analyze";
import { BugReportPage } from "./pages/bug_report";
import { MethodPage } from "./pages/method";
import { PrivacyPage } from "./pages/privacy";
import { SettingsPage } from "./pages/settings";
import { QuestionPage } from "./question/question_page";
import { SymptomPage } from "./symptom/symptom_page";

export function otherPageFor(path: string[], status: Status, devices: Device[]): VNode | undefined {
  const [section, id] = path;
  const device = devices.find((one) => one.id === Number(id));
  if (section === "help")
    return <SymptomPage name={id} deviceId={Number(path[2])} devices={devices} />;
  if (section === "tests") return testPageFor(path.slice(1), devices);
  if (section === "checkup") return <CheckupPage devices={devices} subject={device} />;
  if (section === "fix")
    return <FixPage part={id} deviceId={Number(path[2])} guide={path[3]} devices={devices} />;
  if (section === "results") return <ResultPage id={Number(id)} devices={devices} />;
  if (section === "method") return <MethodPage topic={id} />;
  if (section === "settings") return <SettingsPage status={status} devices={devices} />;
  if (section === "analyze") return <AnalyzePage />;
  if (section === "bug-report") return <BugReportPage device={device} homepage={status.homepage} />;
  if (section === "privacy") return <PrivacyPage />;
  if (section === "question" && device) return <QuestionPage device={device} part={path[2]} />;
  return undefined;
}
