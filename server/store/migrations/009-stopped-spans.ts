export const stoppedSpans = `
-- Set where watching broke off. Such a span joins the finished ones when its guard is next seen.
ALTER TABLE open_spans ADD COLUMN stop INTEGER;
`;
