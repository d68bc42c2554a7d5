// What all findings about depth share: whether they are worth a report, and the ways out.
import type { Group } from "../analysis/recursion/cycles/groups.ts";
import { boundNote, isSpared } from "./bounded.ts";
import { compiledMessages, compiledNote, isCompiled, tagSuggestions } from "./compiled.ts";
import type { Suggestion } from "./offers.ts";
import { limitSuggestions, waysOutMessages } from "./ways-out.ts";

export const adviceMessages = { ...waysOutMessages, ...compiledMessages };

export type AdviceId = keyof typeof adviceMessages;

export interface Advice<MessageId extends string> {
  readonly suggest: Suggestion<AdviceId | MessageId>[];
  /** The sentences that end the message. */
  readonly note: string;
}

const WAYS_OUT = " Limit its depth, compile it with `@stacksafe`, or say what bounds it with `@bounded`.";

export function isAtRisk(group: Group): boolean {
  return !isCompiled(group) && !isSpared(group);
}

/** For a finding with no fix. `first` are the rule's own suggestions. */
export function adviceFor<MessageId extends string = never>(
  group: Group,
  first: readonly Suggestion<MessageId>[] = [],
): Advice<MessageId> {
  const suggest = [...first, ...limitSuggestions(group), ...tagSuggestions(group)];
  const note = boundNote(group) + compiledNote(group);
  return { suggest, note: note === "" && suggest.length === 0 ? WAYS_OUT : note };
}
