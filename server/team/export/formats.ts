import type { ExportFormat, Review } from '../../../shared/team.ts';
import type { Report } from '../report/format.ts';
import { reviewCsv } from './csv.ts';
import { reviewHtml } from './html.ts';

export const EXPORTS: Record<ExportFormat, { mediaType: string; render(review: Review, reports: Report[]): string }> = {
  html: { mediaType: 'text/html', render: reviewHtml },
  csv: { mediaType: 'text/csv', render: reviewCsv },
  json: { mediaType: 'application/json', render: (review) => `${JSON.stringify(review, null, 2)}\n` },
};
