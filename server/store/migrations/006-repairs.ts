export const repairs = '';
