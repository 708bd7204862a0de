import type { NoticeRule } from './context.ts';
import { failOpenNotice } from './fail-open-notice.ts';
import { hiddenFailureNotice } from './hidden-failure-notice.ts';
import { lostDenialNotice } from './lost-denial-notice.ts';
import { timeoutNotice } from './timeout-notice.ts';
import { unresolvedNotice } from './unresolved-notice.ts';

export const NOTICE_RULES: NoticeRule[] = [
  failOpenNotice,
  unresolvedNotice,
  timeoutNotice,
  lostDenialNotice,
  hiddenFailureNotice,
];
