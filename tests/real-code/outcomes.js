// What became of each recursive function of a file.
import { placeKey } from "./census.js";
import { suggestionsIn } from "./suggestions.js";

const isWithin = (inner, outer) => outer.range[0] <= inner.range[0] && inner.range[1] <= outer.range[1];

function counterpart({ functions }, { key }) {
  const found = functions.find((candidate) => candidate.key === key);
  if (!found) throw new Error(`Lost track of the function ${key}`);
  return found;
}

function codeOf({ text }, { firstLine, lastLine }) {
  return text
    .split("\n")
    .slice(firstLine - 1, lastLine)
    .join("\n");
}

function messagesAbout({ messages }, { reportPlaces }) {
  return messages.filter(({ line, column }) => reportPlaces.includes(placeKey(line, column)));
}

/** The function itself, and helpers that a rewrite has put in it, as far as they still call themselves. */
function stillRecursive(original, version, fn) {
  const others = new Set(original.functions.filter(({ kind, key }) => kind && key !== fn.key).map(({ key }) => key));
  const rewritten = counterpart(version, fn);
  return version.functions.filter((inner) => inner.kind && !others.has(inner.key) && isWithin(inner, rewritten));
}

function reasonIn(messages) {
  const reasons = messages.flatMap(({ message }) => /, because (.*?)\.(?: [A-Z]|$)/s.exec(message)?.[1] ?? []);
  return reasons[0] ?? (messages.length > 0 ? "(the message gives no reason)" : "(it is not reported)");
}

export function outcomesIn({ original, fixed, suggested }) {
  return original.functions
    .filter(({ kind }) => kind)
    .map((fn) => {
      const remaining = stillRecursive(original, fixed, fn);
      const remainingMessages = remaining.flatMap((inner) => messagesAbout(fixed, inner));
      const isLoop = remaining.length === 0;
      const hasSuggestion = suggestionsIn(remainingMessages).length > 0;
      return {
        ...fn,
        path: original.path,
        isLoop,
        hasSuggestion,
        reason: isLoop ? undefined : reasonIn(remainingMessages),
        code: codeOf(original, fn),
        isFixed: counterpart(fixed, fn).callCount < fn.callCount,
        isChanged: codeOf(suggested, counterpart(suggested, fn)) !== codeOf(original, fn),
      };
    });
}
