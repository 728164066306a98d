// schema.d.ts is generated from docs/openapi.yaml by `./dev lint`.
import type { components } from "./schema";

type Schemas = components["schemas"];

export type Alert = Schemas["Alert"];
export type AlertChange = Schemas["AlertChange"];
export type Device = Schemas["Device"];
export type DeviceChange = Schemas["DeviceChange"];
export type Exhibit = Schemas["Exhibit"];
export type FilterAdvice = Schemas["FilterAdvice"];
export type Health = Schemas["Health"];
export type LiveMessage = Schemas["LiveMessage"];
export type Mark = Schemas["Mark"];
export type Note = Schemas["Note"];
export type NoteKind = Schemas["NoteKind"];
export type Problem = Schemas["Problem"];
export type Range = Schemas["Range"];
export type Refusal = Schemas["Refusal"];
export type Session = Schemas["Session"];
export type Settings = Schemas["Settings"];
export type State = Schemas["State"];
export type Status = Schemas["Status"];
export type Stored = Schemas["Stored"];
export type Tally = Schemas["Tally"];
export type Trend = Schemas["Trend"];
export type TrendPoint = Schemas["TrendPoint"];

export type BrowserRateReading = Schemas["BrowserRateReading"];
export type ClickReading = Schemas["ClickReading"];
export type NewTest = Schemas["NewTest"];
export type PollingReading = Schemas["PollingReading"];
export type Progress = Schemas["Progress"];
export type Rank = Schemas["Rank"];
export type ReactionReading = Schemas["ReactionReading"];
export type Reading = Schemas["Reading"];
export type Readings = Schemas["Readings"];
export type Result = Schemas["Result"];
export type Results = Schemas["Results"];
export type Sample = Schemas["Sample"];
export type Test = Schemas["Test"];
export type TestKind = Schemas["TestKind"];
export type TypingReading = Schemas["TypingReading"];
export type WheelReading = Schemas["WheelReading"];
