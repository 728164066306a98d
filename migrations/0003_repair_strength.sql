-- How readily repair drops a wheel's ticks: gentle, normal or strong.
ALTER TABLE repairs ADD COLUMN strength TEXT NOT NULL DEFAULT 'normal';

-- What the owner has chosen for this part, as words: "always" or "never" to repair it, and
-- "click_hold" or "drag_hold" for a hold that is set by hand. A key's part is "key_" and its code.
ALTER TABLE repairs ADD COLUMN choices TEXT NOT NULL DEFAULT '';

-- When the owner last decided something about a device, so that an import can tell which of two
-- choices is the later. store/decisions.hpp has the subjects.
CREATE TABLE decisions (
  device_id INTEGER NOT NULL REFERENCES devices ON DELETE CASCADE,
  subject TEXT NOT NULL,
  at INTEGER NOT NULL,
  PRIMARY KEY (device_id, subject)
) STRICT, WITHOUT ROWID;

-- For a replacement: what the part's judge knew until then, so that deleting the entry undoes it.
ALTER TABLE notes ADD COLUMN judge_before TEXT NOT NULL DEFAULT '';
