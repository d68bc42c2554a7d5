import { text } from "node:stream/consumers";

export const job = JSON.parse(await text(process.stdin));

export function printSample(sample) {
  const { user, system } = process.cpuUsage();
  console.log(JSON.stringify({ ...sample, processMs: (user + system) / 1000 }));
}
