export const notices = '';
