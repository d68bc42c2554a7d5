import { text } from "node:stream/consumers";

export const job = JSON.parse(await text(process.stdin));

export const printSample = (sample) => console.log(JSON.stringify(sample));
