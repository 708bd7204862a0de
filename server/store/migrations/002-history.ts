export const history = '';
