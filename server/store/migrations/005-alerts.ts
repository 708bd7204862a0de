export const alerts = '';
