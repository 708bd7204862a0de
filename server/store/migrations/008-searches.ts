export const searches = `
-- The last full probe of a hook that many projects share, by all that it depends on but the project.
CREATE TABLE searches (likeness TEXT PRIMARY KEY, searched_at INTEGER NOT NULL, body TEXT NOT NULL);
`;
