-- What a judge remembers about single kinds of fault. store/judge_text.hpp has the format.
ALTER TABLE judges ADD COLUMN kinds TEXT NOT NULL DEFAULT '';

-- Each day's faults by their kind. This is all that is kept of any one key.
CREATE TABLE fault_counts (
  device_id INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE,
  part TEXT NOT NULL,
  day INTEGER NOT NULL,
  fault TEXT NOT NULL,
  key INTEGER NOT NULL, -- Linux's code, or 0
  other_key INTEGER NOT NULL,
  faults INTEGER NOT NULL,
  doubts INTEGER NOT NULL DEFAULT 0, -- what may have been the hand; never with a key. In `shares` it is `uses`
  PRIMARY KEY (device_id, day, part, fault, key, other_key)
) STRICT, WITHOUT ROWID;
INSERT INTO fault_counts SELECT device_id, 'keys', day, 'counts_twice', key, 0, faults, 0 FROM key_faults
  WHERE device_id IN (SELECT id FROM devices);
DROP TABLE key_faults;

-- Every entry, here or elsewhere, whose counts a device has.
CREATE TABLE sources (
  device_id INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE,
  source TEXT NOT NULL,
  is_own INTEGER NOT NULL, -- repeats devices.source, so that either can be recovered from the other
  PRIMARY KEY (source, device_id) -- in this order, recovery can tell its rows from those of decisions
) STRICT, WITHOUT ROWID;
INSERT INTO sources SELECT id, source, 1 FROM devices;
INSERT OR IGNORE INTO sources SELECT device_id, source, 0 FROM shares
  WHERE device_id IN (SELECT id FROM devices);

-- From now on a count is stored once: in `shares` if another source made it, and otherwise in the
-- table of its span. A device's totals are the sum of both.
CREATE TABLE shares_by_period (
  device_id INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE,
  span TEXT NOT NULL, -- lifetime, day, hour, or fault for a row of fault_counts
  part TEXT NOT NULL,
  period INTEGER NOT NULL,
  fault TEXT NOT NULL,
  key INTEGER NOT NULL,
  other_key INTEGER NOT NULL,
  source TEXT NOT NULL,
  uses INTEGER NOT NULL,
  faults INTEGER NOT NULL,
  uses_up INTEGER NOT NULL,
  faults_up INTEGER NOT NULL,
  PRIMARY KEY (device_id, span, part, period, fault, key, other_key, source)
) STRICT, WITHOUT ROWID;
INSERT INTO shares_by_period
  SELECT device_id, iif(span = 'key', 'fault', span), part, period, iif(span = 'key', 'counts_twice', ''),
    key, 0, source, uses, faults, uses_up, faults_up
  FROM shares WHERE device_id IN (SELECT id FROM devices) AND (uses > 0 OR faults > 0) ORDER BY 1, 2, 3, 4;
DROP TABLE shares;
ALTER TABLE shares_by_period RENAME TO shares;

CREATE TEMP TABLE shared AS
  SELECT device_id, span, part, period, key, sum(uses) AS uses, sum(faults) AS faults,
    sum(uses_up) AS uses_up, sum(faults_up) AS faults_up
  FROM shares GROUP BY device_id, span, part, period, key;
UPDATE judges AS own SET uses = max(0, own.uses - shared.uses), faults = max(0, own.faults - shared.faults)
  FROM shared WHERE (span, shared.device_id, shared.part) = ('lifetime', own.device_id, own.part);
UPDATE daily_counts AS own SET uses = max(0, own.uses - shared.uses), faults = max(0, own.faults - shared.faults),
    uses_up = max(0, own.uses_up - shared.uses_up), faults_up = max(0, own.faults_up - shared.faults_up)
  FROM shared WHERE (span, shared.device_id, shared.part, period) = ('day', own.device_id, own.part, day);
UPDATE hourly_counts AS own SET uses = max(0, own.uses - shared.uses), faults = max(0, own.faults - shared.faults),
    uses_up = max(0, own.uses_up - shared.uses_up), faults_up = max(0, own.faults_up - shared.faults_up)
  FROM shared WHERE (span, shared.device_id, shared.part, period) = ('hour', own.device_id, own.part, hour);
UPDATE fault_counts AS own SET faults = max(0, own.faults - shared.faults)
  FROM shared WHERE (span, shared.device_id, shared.key, period) = ('fault', own.device_id, own.key, day);
DELETE FROM daily_counts WHERE uses = 0 AND faults = 0;
DELETE FROM hourly_counts WHERE uses = 0 AND faults = 0;
DELETE FROM fault_counts WHERE faults = 0;
DROP TABLE shared;

-- What a result looked for in each part, and saw. `controls` lists keys or buttons as [[code, name]].
CREATE TABLE findings (
  result_id INTEGER NOT NULL REFERENCES test_results ON DELETE CASCADE,
  line TEXT NOT NULL, -- of a check-up's step, whose findings count only once they are on a sheet
  part TEXT NOT NULL,
  fault TEXT NOT NULL,
  state TEXT NOT NULL,
  score INTEGER NOT NULL,
  controls TEXT NOT NULL,
  detail TEXT NOT NULL,
  dead_zone INTEGER,
  off_centre REAL,
  origin TEXT NOT NULL DEFAULT 'test',
  uses INTEGER NOT NULL DEFAULT 0,
  faults INTEGER NOT NULL DEFAULT 0,
  uses_since INTEGER NOT NULL DEFAULT 0, -- everyday use, until that has shown the fault to be gone
  faults_since INTEGER NOT NULL DEFAULT 0,
  uses_up_since INTEGER NOT NULL DEFAULT 0,
  is_over INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (result_id, line, part, fault)
) STRICT, WITHOUT ROWID;

ALTER TABLE test_results ADD COLUMN about_device INTEGER NOT NULL DEFAULT 0; -- so its findings count
ALTER TABLE test_results ADD COLUMN has_verdict INTEGER NOT NULL DEFAULT 0;
ALTER TABLE test_results ADD COLUMN lower_bound INTEGER NOT NULL DEFAULT 0;
ALTER TABLE test_results ADD COLUMN typing_peak_hz REAL;
ALTER TABLE test_results ADD COLUMN typing_sustained_hz REAL;
ALTER TABLE test_results ADD COLUMN untested TEXT NOT NULL DEFAULT '';

-- Deleted results that had no device, so that an import does not bring them back.
CREATE TABLE deleted_results (subject TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- `status` follows from the facts. The owner's answer is kept beside it, and outlasts a closing that
-- is undone. An import may leave a part with two alerts, until they are reconciled.
DROP INDEX one_alert_at_a_time;
ALTER TABLE alerts RENAME COLUMN culprits TO controls;
UPDATE alerts SET controls = json_array(json_array(0, controls));
ALTER TABLE alerts ADD COLUMN fault TEXT NOT NULL DEFAULT '';
ALTER TABLE alerts ADD COLUMN origin TEXT NOT NULL DEFAULT 'use';
ALTER TABLE alerts ADD COLUMN answer TEXT NOT NULL DEFAULT 'open';
ALTER TABLE alerts ADD COLUMN answered_at INTEGER;
ALTER TABLE alerts ADD COLUMN answered_state TEXT NOT NULL DEFAULT 'healthy';

ALTER TABLE evidence ADD COLUMN fault TEXT NOT NULL DEFAULT '';

-- For a question or an answer: the kind of fault that it is about, and how bad the part was.
ALTER TABLE notes ADD COLUMN fault TEXT NOT NULL DEFAULT '';
ALTER TABLE notes ADD COLUMN state TEXT NOT NULL DEFAULT 'healthy';

ALTER TABLE repairs ADD COLUMN wish INTEGER; -- 1 for always, 0 for never
ALTER TABLE repairs ADD COLUMN click_hold_by_hand INTEGER NOT NULL DEFAULT 0;
ALTER TABLE repairs ADD COLUMN drag_hold_by_hand INTEGER NOT NULL DEFAULT 0;
ALTER TABLE repairs ADD COLUMN has_failed INTEGER NOT NULL DEFAULT 0; -- a key that has shown its fault
ALTER TABLE repairs ADD COLUMN after_fix INTEGER NOT NULL DEFAULT 0; -- the latest fix when it was set
UPDATE repairs SET wish = CASE WHEN instr(choices, 'always') THEN 1 WHEN instr(choices, 'never') THEN 0 END,
  click_hold_by_hand = instr(choices, 'click_hold') > 0, drag_hold_by_hand = instr(choices, 'drag_hold') > 0;
ALTER TABLE repairs DROP COLUMN choices;
ALTER TABLE repairs ADD COLUMN switched_off INTEGER NOT NULL DEFAULT 0;
ALTER TABLE repairs ADD COLUMN told_quiet INTEGER NOT NULL DEFAULT 0; -- that it has been quiet for a week
ALTER TABLE repairs ADD COLUMN last_day INTEGER NOT NULL DEFAULT 0; -- on which anything was dropped
ALTER TABLE repairs ADD COLUMN dropped_on_last_day INTEGER NOT NULL DEFAULT 0;

-- The rules that repair uses because a part has shown that fault.
CREATE TABLE repair_rules (
  device_id INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE,
  part TEXT NOT NULL,
  fault TEXT NOT NULL,
  brought_by INTEGER NOT NULL, -- the key that brings this one with it, or 0
  gap_us INTEGER NOT NULL,
  uses_left INTEGER NOT NULL,
  is_sure INTEGER NOT NULL,
  PRIMARY KEY (device_id, part, fault, brought_by)
) STRICT, WITHOUT ROWID;

CREATE TABLE battery_levels (
  device_id INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE,
  day INTEGER NOT NULL,
  first_percent INTEGER NOT NULL,
  last_percent INTEGER NOT NULL,
  is_rough INTEGER NOT NULL,
  PRIMARY KEY (device_id, day)
) STRICT, WITHOUT ROWID;

-- The faults of the last days that came while the battery's level was known.
CREATE TABLE battery_faults (
  device_id INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE,
  day INTEGER NOT NULL,
  part TEXT NOT NULL,
  faults INTEGER NOT NULL,
  at_low_level INTEGER NOT NULL,
  PRIMARY KEY (device_id, day, part)
) STRICT, WITHOUT ROWID;

-- Where a stick or a trigger rested on each of its last days, as shares of its travel.
CREATE TABLE resting_places (
  device_id INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE,
  part TEXT NOT NULL,
  day INTEGER NOT NULL,
  x REAL NOT NULL,
  y REAL NOT NULL,
  PRIMARY KEY (device_id, part, day)
) STRICT, WITHOUT ROWID;

-- With the severity in it, the worst faults are found without reading years of rows.
DROP INDEX evidence_by_owner;
CREATE INDEX evidence_by_owner ON evidence (device_id, part, alert_id, day, severity);

-- Old rows are converted from here on. An export of version 1 or 2 goes through the same statements.

CREATE TEMP VIEW old_days AS
  SELECT device_id, part, day, uses, faults, uses_up FROM daily_counts UNION ALL
  SELECT device_id, part, period, uses, faults, uses_up FROM shares WHERE span = 'day';

-- A battery's level was the share of a pretend part's uses that went up.
INSERT INTO battery_levels
  SELECT device_id, day, 100 * sum(uses_up) / sum(uses), 100 * sum(uses_up) / sum(uses), 0
  FROM old_days WHERE part = 'battery' AND uses > 0 GROUP BY device_id, day;
INSERT INTO battery_faults
  SELECT device_id, day, part, sum(faults), sum(faults) * (first_percent <= 20)
  FROM old_days JOIN battery_levels USING (device_id, day)
  WHERE faults > 0 AND day >= unixepoch() / 86400 - 14 GROUP BY device_id, day, part;

-- Resting places were a pretend judge's numbers. For each of four parts: a day, how many places
-- follow, and for each its day and its thousandths from the corner.
WITH RECURSIVE lists AS (
    SELECT device_id, '[' || replace(detector_state, ' ', ',') || ']' AS list FROM judges WHERE part = 'resting_places'),
  starts (device_id, list, part, start) AS (
    SELECT device_id, list, 0, 0 FROM lists WHERE json_valid(list) UNION ALL
    SELECT device_id, list, part + 1, start + 2 + 3 * abs(CAST(list ->> (start + 1) AS INTEGER)) FROM starts WHERE part < 3)
INSERT OR IGNORE INTO resting_places
  SELECT device_id, '["left_stick","left_trigger","right_stick","right_trigger"]' ->> part,
    CAST(list ->> (start + 2 + 3 * value) AS INTEGER),
    (list ->> (start + 3 + 3 * value)) / 1000.0 - 1, (list ->> (start + 4 + 3 * value)) / 1000.0 - 1
  FROM starts, json_each('[0,1,2,3,4]') WHERE value < list ->> (start + 1);
DELETE FROM judges WHERE part IN ('battery', 'resting_places');
DELETE FROM daily_counts WHERE part = 'battery';
DELETE FROM hourly_counts WHERE part = 'battery';
DELETE FROM shares WHERE part = 'battery';

-- Everyday use knew one kind of fault in each part.
CREATE TEMP TABLE usual_faults AS
  SELECT part, CASE WHEN part = 'wheel' THEN 'jumps' WHEN part = 'connection' THEN 'drops_out'
    WHEN part LIKE '%stick' THEN 'drifts' ELSE 'counts_twice' END AS usual
  FROM (SELECT part FROM old_days UNION SELECT part FROM alerts UNION SELECT part FROM evidence UNION SELECT part FROM notes);
INSERT OR IGNORE INTO fault_counts SELECT device_id, part, day, usual, 0, 0, faults, 0
  FROM daily_counts JOIN usual_faults USING (part) WHERE faults > 0 AND part != 'keys';
INSERT OR IGNORE INTO shares SELECT device_id, 'fault', part, period, usual, 0, 0, source, 0, faults, 0, 0
  FROM shares JOIN usual_faults USING (part) WHERE span = 'day' AND faults > 0 AND part != 'keys';
UPDATE evidence SET fault = usual FROM usual_faults WHERE usual_faults.part = evidence.part;
UPDATE notes SET fault = usual FROM usual_faults
  WHERE usual_faults.part = notes.part AND kind IN ('asked', 'confirmed', 'denied');

-- Results had all that is known of them in their details, and the earliest had no findings.
CREATE TEMP TABLE old_results AS
  SELECT id, kind, source, readings, readings -> source AS main, readings -> 'findings' AS found
  FROM (SELECT id, kind, source, iif(json_valid(details), details, '{}') -> 'readings' AS readings FROM test_results);
CREATE TEMP TABLE old_lines AS
  SELECT old_results.id, found, one.value AS line
  FROM old_results, json_each(ifnull(readings -> '$.sheet.lines', readings -> 'lines')) AS one WHERE one.type = 'object';
CREATE TEMP TABLE old_sticks AS
  SELECT old_results.id, source, found, one.value AS stick,
    max(one.value ->> 'offset', one.value ->> 'jitter') >= 8 AS drifts
  FROM old_results, json_each(main -> 'sticks') AS one WHERE one.type = 'object' AND one.value ->> 'score' IS NOT NULL;

UPDATE test_results SET
    about_device = readings ->> 'about_device' IS 1 OR (found IS NULL AND old.kind = 'controller'),
    has_verdict = value IS NOT NULL AND main ->> 'confidence' IS NOT 'low' AND main ->> 'state' IS NOT 'learning'
      AND NOT (old.kind = 'controller' AND main ->> 'state' IS 'healthy'
        AND (main ->> 'complete' IS 0 OR instr(readings, '"mark":"fail"') > 0))
      AND NOT (old.kind = 'switches' AND old.source = 'browser' AND main ->> 'chatters' IS 0),
    lower_bound = main ->> 'lower_bound' IS 1,
    typing_peak_hz = CAST(main ->> 'peak_hz' AS REAL),
    typing_sustained_hz = CAST(main ->> 'sustained_hz' AS REAL)
  FROM old_results AS old WHERE old.id = test_results.id;
UPDATE test_results SET untested = names
  FROM (SELECT id, group_concat(ifnull(line ->> 'untested', lower(line ->> 'label')), ', ') AS names FROM old_lines
        WHERE line ->> 'mark' = 'not_tested' AND line ->> 'absent' IS NOT 1 GROUP BY id) AS old
  WHERE old.id = test_results.id AND kind = 'controller' AND names IS NOT NULL;
-- A browser cannot show that a switch is healthy.
UPDATE test_results SET details = json_set(details, '$.readings.browser.state', 'not_applicable',
    '$.readings.browser.advice', 'No false click reached the browser. The desktop may have hidden one, so only the device can show that a switch is healthy.')
  WHERE id IN (SELECT id FROM old_results WHERE kind = 'switches' AND readings ->> '$.browser.chatters' IS 0
                 AND readings ->> '$.browser.state' IS NOT 'not_applicable');

INSERT OR IGNORE INTO findings (result_id, line, part, fault, state, score, controls, detail, dead_zone)
  SELECT result, line, finding ->> 'part', finding ->> 'fault', finding ->> 'state', CAST(finding ->> 'score' AS INTEGER),
    printf('%s', finding ->> 'names'), printf('%s', finding ->> 'detail'), CAST(finding ->> 'dead_zone' AS INTEGER)
  FROM (SELECT old_results.id AS result, '' AS line, one.value AS finding FROM old_results, json_each(found) AS one WHERE one.type = 'object'
        UNION ALL
        SELECT old_lines.id, line ->> 'line', one.value FROM old_lines, json_each(line -> 'findings') AS one WHERE one.type = 'object');
INSERT OR IGNORE INTO findings (result_id, line, part, fault, state, score, controls, detail, dead_zone)
  SELECT id, '', stick ->> 'part', iif(drifts OR stick ->> 'state' = 'healthy', 'drifts', 'falls_short'),
    iif(found IS NULL AND (stick ->> 'releases' >= 3 OR NOT drifts) AND (stick ->> 'state' != 'healthy' OR source = 'device'),
      stick ->> 'state', 'not_applicable'),
    CAST(stick ->> 'score' AS INTEGER), '', iif(drifts, printf('it rests %d%% off centre', stick ->> 'offset'), ''),
    iif(drifts, CAST(stick ->> 'dead_zone' AS INTEGER), NULL)
  FROM old_sticks;
UPDATE findings SET off_centre = CAST(stick ->> 'offset' AS REAL), score = ifnull(CAST(stick ->> 'score' AS INTEGER), score)
  FROM old_sticks WHERE (result_id, line, part, fault) = (id, '', stick ->> 'part', 'drifts');
UPDATE findings SET origin = 'resting' WHERE result_id IN (SELECT id FROM test_results WHERE variant = 'rest');
-- A failed line with no finding said in words what was wrong.
INSERT OR IGNORE INTO findings (result_id, line, part, fault, state, score, controls, detail)
  SELECT id, name,
    CASE WHEN name IN ('clicks', 'drag') THEN 'left' WHEN name = 'tilt' THEN 'hwheel' WHEN name = 'polling' THEN 'connection'
      WHEN name LIKE '%key%' THEN 'keys' WHEN name = 'triggers' THEN iif(said LIKE 'Right%', 'right_trigger', 'left_trigger') ELSE name END,
    CASE WHEN said LIKE '%did not answer%' THEN 'dead' WHEN said LIKE '%stay% down%' OR said LIKE '%rests at%' THEN 'stuck'
      WHEN said LIKE '%only one way%' THEN 'one_way' WHEN name = 'wheel' THEN 'jumps' WHEN name = 'polling' THEN 'drops_out'
      WHEN name = 'triggers' OR said LIKE 'It reaches only%' THEN 'falls_short' WHEN name LIKE '%stick' THEN 'drifts' ELSE 'counts_twice' END,
    'failing', 0, iif(said LIKE 'These %: %', substr(said, instr(said, ': ') + 2, instr(said || ' ', '. ') - instr(said, ': ') - 2), ''), ''
  FROM (SELECT id, line ->> 'line' AS name, printf('%s', line ->> 'detail') AS said FROM old_lines
        WHERE found IS NULL AND line ->> 'mark' = 'fail' AND line -> 'findings' IS NULL)
  WHERE NOT EXISTS (SELECT 1 FROM findings WHERE result_id = id AND part = name);
DELETE FROM findings WHERE state NOT IN ('not_applicable', 'learning', 'healthy', 'noisy', 'worn', 'failing')
  OR part || fault GLOB '*[^a-z0-9_]*' OR length(part) NOT BETWEEN 1 AND 31 OR length(fault) NOT BETWEEN 1 AND 31;

-- The use since a finding was read from the days after it, and an alert that recovered ended it.
UPDATE findings AS one SET
    (uses_since, faults_since, uses_up_since) = (
      SELECT ifnull(sum(uses), 0), ifnull(sum(faults), 0), ifnull(sum(uses_up), 0) FROM old_days
      WHERE (device_id, part) = (result.device_id, one.part) AND day > result.at / 86400000000),
    is_over = EXISTS (SELECT 1 FROM alerts
      WHERE (device_id, part, closed_because) = (result.device_id, one.part, 'recovered') AND closed_at > result.at)
  FROM test_results AS result WHERE result.id = result_id AND line = '' AND state IN ('noisy', 'worn', 'failing');
-- Tests moved a stick's judge.
UPDATE judges SET state = 'learning', recent_uses = 0, recent_faults = 0, detector_state = '' WHERE part LIKE '%stick';

-- An alert had the names of its keys or, if a test raised it, a headline.
UPDATE alerts SET controls = ifnull(controls ->> '$[0][1]', ''), fault = usual,
    answer = iif(status = 'closed', 'open', status), answered_state = state,
    answered_at = (SELECT at FROM decisions
      WHERE device_id = alerts.device_id AND subject = printf('alert %s %d', alerts.part, raised_at))
  FROM usual_faults WHERE usual_faults.part = alerts.part;
DELETE FROM decisions WHERE subject LIKE 'alert %';
UPDATE alerts SET origin = 'test', controls = substr(controls, 1, instr(controls || '. ', '. ') - 1)
  WHERE (uses = 0 AND controls != '') OR part LIKE '%stick';
UPDATE alerts SET controls = iif(instr(controls, ': ') > 0, substr(controls, instr(controls, ': ') + 2), ''),
    fault = CASE WHEN controls LIKE '%only one way%' THEN 'one_way' WHEN controls LIKE '%jumps%' THEN 'jumps'
      WHEN controls LIKE '%not reach%' OR controls LIKE '%all the way%' THEN 'falls_short'
      WHEN controls LIKE '%stay% down%' OR controls LIKE '%not come back%' THEN 'stuck'
      WHEN controls LIKE '% not %' THEN 'dead' ELSE fault END
  WHERE origin = 'test';
UPDATE notes SET state = alerts.state FROM alerts
  WHERE kind = 'denied' AND (alerts.device_id, alerts.part) = (notes.device_id, notes.part)
    AND at >= ifnull(escalated_at, raised_at) AND at <= ifnull(closed_at, at);
-- "That was me" acknowledged the alert, which now follows from the entry.
UPDATE alerts SET answer = 'open', answered_at = NULL WHERE answer = 'acknowledged' AND EXISTS (
  SELECT 1 FROM notes WHERE (device_id, part, kind) = (alerts.device_id, alerts.part, 'denied')
    AND answered_at - at BETWEEN 0 AND 1000000);

-- Names, such as "Q, W", become lists with Linux's codes.
CREATE TEMP TABLE key_names AS SELECT key AS code, value AS name FROM json_each('["' || replace(
  '|Esc|1|2|3|4|5|6|7|8|9|0|Minus|Equals|Backspace|Tab|Q|W|E|R|T|Y|U|I|O|P|Left bracket|Right bracket|Enter|Left Ctrl|'
  || 'A|S|D|F|G|H|J|K|L|Semicolon|Apostrophe|Backtick|Left Shift|Backslash|Z|X|C|V|B|N|M|Comma|Period|Slash|Right Shift|'
  || 'Keypad *|Left Alt|Space|Caps Lock|F1|F2|F3|F4|F5|F6|F7|F8|F9|F10|Num Lock|Scroll Lock|Keypad 7|Keypad 8|Keypad 9|'
  || 'Keypad -|Keypad 4|Keypad 5|Keypad 6|Keypad +|Keypad 1|Keypad 2|Keypad 3|Keypad 0|Keypad .|||ISO backslash|F11|F12|'
  || '|||||||Keypad Enter|Right Ctrl|Keypad /|Print Screen|Right Alt||Home|Up|Page Up|Left|Right|End|Down|Page Down|Insert|'
  || 'Delete||Mute|Volume down|Volume up||Keypad =||Pause||||||Left Meta|Right Meta|Menu', '|', '","') || '"]');
CREATE TEMP TABLE named_controls AS
  SELECT part, controls AS names, (
    SELECT json_group_array(json_array(
      iif(part = 'keys', ifnull((SELECT code FROM key_names WHERE name = value), CAST(substr(value, 5) AS INTEGER)), 0), value))
    FROM json_each('[' || replace(json_quote(controls), ', ', '","') || ']') WHERE value != '') AS list
  FROM (SELECT part, controls FROM alerts UNION SELECT part, controls FROM findings);
UPDATE alerts SET controls = list FROM named_controls AS named WHERE (named.part, names) = (alerts.part, controls);
UPDATE findings SET controls = list FROM named_controls AS named WHERE (named.part, names) = (findings.part, controls);
UPDATE judges SET kinds = 'counts_twice' || blame || '|' FROM (
    SELECT device_id, group_concat(printf(' %d 0 %d', value ->> 0, 3 - key), '') AS blame FROM alerts, json_each(controls)
    WHERE part = 'keys' AND origin = 'use' AND status != 'closed' GROUP BY device_id) AS open
  WHERE open.device_id = judges.device_id AND part = 'keys';

-- The earliest replacements did not keep the judge before them. It follows from the alert that they
-- closed, and the recent use. Later ones also kept the codes of keys that were only suspected.
UPDATE notes SET judge_before = printf('%s|%d %d|', ifnull((
    SELECT CASE WHEN state = 'failing' AND 1000 * faults_before > uses_before * iif(part = 'keys', 6.7, 20) THEN 'failing'
      WHEN state != 'noisy' AND 1000 * faults_before > uses_before * iif(part = 'keys', 3.3, 10) THEN 'worn' ELSE 'noisy' END
    FROM alerts WHERE (device_id, part, closed_at, origin) = (notes.device_id, notes.part, notes.at, 'use')),
    iif(uses_before >= 500, 'healthy', 'learning')), uses_before, faults_before)
  WHERE kind = 'replaced' AND judge_before = '';
UPDATE notes SET judge_before = rtrim(judge_before, '0123456789.e+- ') WHERE part = 'keys';
UPDATE notes SET judge_before = 'learning||' WHERE kind = 'replaced' AND part LIKE '%stick';

UPDATE repairs SET has_failed = part GLOB 'key_*', after_fix = (
  SELECT ifnull(max(at), 0) FROM notes WHERE device_id = repairs.device_id AND kind IN ('cleaned', 'replaced')
    AND part = iif(repairs.part GLOB 'key_*', 'keys', repairs.part));

DROP VIEW old_days;
DROP TABLE usual_faults;
DROP TABLE old_results;
DROP TABLE old_lines;
DROP TABLE old_sticks;
DROP TABLE key_names;
DROP TABLE named_controls;
