-- Times are microseconds since 1970 UTC, hours are hours since then, and days are local dates
-- counted from 1970-01-01. Names such as `part` and `state` are spelled as in the API.

CREATE TABLE devices (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  product TEXT NOT NULL,
  maker TEXT NOT NULL,
  kind TEXT NOT NULL,
  has_wheel INTEGER NOT NULL,
  is_virtual INTEGER NOT NULL,
  nickname TEXT,
  first_seen INTEGER NOT NULL,
  last_seen INTEGER NOT NULL,
  muted INTEGER NOT NULL,
  retired INTEGER NOT NULL, -- its identities now belong to a newer device as well
  purchased_on INTEGER,
  warranty_months INTEGER,
  polling_hz INTEGER, -- nominal, as last measured
  ignored INTEGER NOT NULL,
  rated_presses INTEGER, -- the life that the maker gives its switches
  source TEXT NOT NULL -- random, and names this entry's own counts in an export
) STRICT;

-- A merged device has several: its cable's and its receiver's.
CREATE TABLE identities (
  device_id INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE,
  model TEXT NOT NULL,
  serial TEXT NOT NULL,
  port TEXT NOT NULL
) STRICT;

-- Each part's lifetime totals, and where its judge stands.
CREATE TABLE judges (
  device_id INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE,
  part TEXT NOT NULL,
  state TEXT NOT NULL,
  uses INTEGER NOT NULL,
  faults INTEGER NOT NULL,
  recent_uses REAL NOT NULL,
  recent_faults REAL NOT NULL,
  doubtful_faults INTEGER NOT NULL,
  recoveries INTEGER NOT NULL,
  noisy_evidence REAL NOT NULL,
  noisy_uses INTEGER NOT NULL,
  noisy_faults INTEGER NOT NULL,
  worn_evidence REAL NOT NULL,
  worn_uses INTEGER NOT NULL,
  worn_faults INTEGER NOT NULL,
  failing_evidence REAL NOT NULL,
  failing_uses INTEGER NOT NULL,
  failing_faults INTEGER NOT NULL,
  habit_1 REAL NOT NULL, -- what these mean is up to the part's detector
  habit_2 REAL NOT NULL,
  PRIMARY KEY (device_id, part)
) STRICT, WITHOUT ROWID;

-- Up to a minute of wheel and button events a row, from `at` on, packed by store/packing.cpp.
CREATE TABLE events (
  id INTEGER PRIMARY KEY,
  device_id INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE,
  at INTEGER NOT NULL,
  packed BLOB NOT NULL
) STRICT;

CREATE TABLE hourly_counts (
  device_id INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE,
  part TEXT NOT NULL,
  hour INTEGER NOT NULL,
  uses INTEGER NOT NULL,
  faults INTEGER NOT NULL,
  uses_up INTEGER NOT NULL,
  faults_up INTEGER NOT NULL,
  PRIMARY KEY (device_id, part, hour)
) STRICT, WITHOUT ROWID;

CREATE TABLE daily_counts (
  device_id INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE,
  part TEXT NOT NULL,
  day INTEGER NOT NULL,
  uses INTEGER NOT NULL,
  faults INTEGER NOT NULL,
  uses_up INTEGER NOT NULL,
  faults_up INTEGER NOT NULL,
  PRIMARY KEY (device_id, part, day)
) STRICT, WITHOUT ROWID;

-- All that is kept of any one key.
CREATE TABLE key_faults (
  device_id INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE,
  key INTEGER NOT NULL, -- Linux's code
  day INTEGER NOT NULL,
  faults INTEGER NOT NULL,
  PRIMARY KEY (device_id, key, day)
) STRICT, WITHOUT ROWID;

-- How much of a device's counts was counted by another entry, here or on another computer. A source's
-- counts only grow, so an import adds what exceeds these, and adds nothing twice.
CREATE TABLE shares (
  device_id INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE,
  source TEXT NOT NULL,
  span TEXT NOT NULL, -- lifetime, day, hour, or key for a key's day
  part TEXT NOT NULL,
  period INTEGER NOT NULL,
  key INTEGER NOT NULL,
  uses INTEGER NOT NULL,
  faults INTEGER NOT NULL,
  uses_up INTEGER NOT NULL,
  faults_up INTEGER NOT NULL,
  PRIMARY KEY (device_id, source, span, part, period, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE alerts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  device_id INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE,
  part TEXT NOT NULL,
  state TEXT NOT NULL, -- the worst that it reached
  status TEXT NOT NULL,
  uses INTEGER NOT NULL, -- the grounds for that state
  faults INTEGER NOT NULL,
  raised_at INTEGER NOT NULL,
  escalated_at INTEGER,
  snoozed_until INTEGER,
  closed_at INTEGER,
  closed_because TEXT,
  notified_state TEXT,
  notified_at INTEGER,
  culprits TEXT NOT NULL -- the names of the keys behind it
) STRICT;

CREATE UNIQUE INDEX one_alert_at_a_time ON alerts (device_id, part) WHERE status != 'closed';

-- Copies of faults with the events around them, since `events` expires. A row with an alert_id is
-- that alert's, a row with a day is among that day's worst, and the others are the latest few.
CREATE TABLE evidence (
  id INTEGER PRIMARY KEY,
  device_id INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE,
  part TEXT NOT NULL,
  alert_id INTEGER REFERENCES alerts ON DELETE CASCADE,
  day INTEGER,
  at INTEGER NOT NULL,
  severity REAL NOT NULL,
  packed BLOB NOT NULL,
  first_false INTEGER NOT NULL,
  false_count INTEGER NOT NULL
) STRICT;

CREATE INDEX evidence_by_owner ON evidence (device_id, part, alert_id, day);

CREATE TABLE notes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  device_id INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE,
  part TEXT NOT NULL,
  kind TEXT NOT NULL,
  text TEXT NOT NULL,
  at INTEGER NOT NULL,
  uses_before INTEGER NOT NULL,
  faults_before INTEGER NOT NULL,
  uses_after INTEGER NOT NULL,
  faults_after INTEGER NOT NULL
) STRICT;

CREATE TABLE test_results (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  device_id INTEGER REFERENCES devices ON DELETE CASCADE, -- null where the browser cannot tell
  kind TEXT NOT NULL,
  variant TEXT NOT NULL, -- results compare only within one: a duration, guided or free
  source TEXT NOT NULL,
  at INTEGER NOT NULL,
  value REAL, -- the headline figure
  verified INTEGER NOT NULL,
  details TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE settings (name TEXT PRIMARY KEY, value ANY) STRICT, WITHOUT ROWID;
