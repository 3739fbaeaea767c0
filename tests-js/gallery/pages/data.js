export const COUNTRIES = ['Germany', 'Japan', 'Portugal', 'South Africa', 'Spain'];
export const COLOURS = ['Red', 'Green', 'Blue', 'Light blue'];
export const ROOMS = Array.from({ length: 300 }, (_, n) => `Room ${n + 1}`);
export const options = (labels) => labels.map((label, n) => ({ label, value: `v${n}` }));
export const isoDay = (date) =>
  date &&
  [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((part) => String(part).padStart(2, '0')).join('-');
