import { useEffect } from 'react';
import { type Incident, isSnoozed } from '../../../shared/incident.ts';
import { count } from '../../../shared/wording.ts';
import { useNow } from '../../hooks/use-now.ts';
// Inlined, because the last of them is needed just when nothing can be fetched.
import alarmIcon from '../../icons/alarm.svg?inline';
import calmIcon from '../../icons/calm.svg?inline';
import goneIcon from '../../icons/gone.svg?inline';

/** Keeps the tab's title and icon true. Returns the open incidents that are neither acknowledged nor snoozed. */
export function useTab(pageName: string, open: Incident[], gone: boolean): Incident[] {
  const now = useNow();
  const alarms = open.filter((incident) => !incident.acknowledgedAt && !isSnoozed(incident, now));
  const news = gone ? 'Not watching' : alarms.length > 0 && `⚠ ${count(alarms.length, 'incident')}`;
  const icon = gone ? goneIcon : alarms.length > 0 ? alarmIcon : calmIcon;
  useEffect(() => {
    document.title = [news, pageName, 'guardwatch'].filter(Boolean).join(' · ');
    document.querySelector('link[rel=icon]')?.setAttribute('href', icon);
  }, [news, pageName, icon]);
  return alarms;
}
