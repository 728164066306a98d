/** An export without what version 3 added to its results and alerts. */
export function asVersionTwo(history) {
  const drop = (rows, fields) => {
    for (const row of rows) for (const field of fields) delete row[field];
  };
  drop(history.results, ["about_device", "has_verdict", "lower_bound", "untested", "findings"]);
  for (const device of history.devices) {
    drop(device.alerts, ["controls", "fault", "origin", "answer", "answered_at", "answered_state"]);
    drop([device], ["battery", "resting_places"]);
  }
  return { ...history, version: 2 };
}
