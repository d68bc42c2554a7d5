import { text } from "node:stream/consumers";

export const job = JSON.parse(await text(process.stdin));

export function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export const printSample = (sample) => console.log(JSON.stringify({ ...sample, processMs: cpuMs() }));
