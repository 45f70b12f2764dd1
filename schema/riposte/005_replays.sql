-- Whether a replay was made. Retention may have deleted it since.
ALTER TABLE matches ADD COLUMN is_recorded INTEGER NOT NULL DEFAULT 0;
