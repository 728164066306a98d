-- How readily repair drops a wheel's ticks: gentle, normal or strong.
ALTER TABLE repairs ADD COLUMN strength TEXT NOT NULL DEFAULT 'normal';
