export function applyEdit(code, { range, text }) {
  return code.slice(0, range[0]) + text + code.slice(range[1]);
}
