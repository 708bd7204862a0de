export const incidents = '';
