export const drills = '';
