-- How readily repair drops a wheel's ticks: gentle, normal or strong.
ALTER TABLE repairs ADD COLUMN strength TEXT NOT NULL DEFAULT 'normal';

-- What the owner has chosen for this part, as words: "always" or "never" to repair it, and
-- "click_hold" or "drag_hold" for a hold that is set by hand. A key's part is "key_" and its code.
ALTER TABLE repairs ADD COLUMN choices TEXT NOT NULL DEFAULT '';
