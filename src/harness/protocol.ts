// The cloned messages that join the host (attributes, events, chat) to the runtime (the worker's globals).
import type { EventInfo, LogEntry, SheetError } from "./api.ts";
import type { Quirks } from "./quirks.ts";

/** Where something is written in the sheet's HTML, as far as that is known. Both count from 1. */
export interface Place {
  line: number | undefined;
  column?: number | undefined;
}

export const nowhere: Place = { line: undefined };

/** What a worker says that it is doing, and why it writes each attribute. */
export interface Reason {
  doing: string;
  byAttribute?: Record<string, string> | undefined;
}

/** All that a runtime needs in order to start, or to start again after it was stopped. */
export interface Program {
  scripts: { source: string; line: number; column: number }[];
  translation: Record<string, string>;
  language: string;
  seed: number;
  /** Whether each listener is reported as it is registered, or when it first runs. Finding its line is most of a load. */
  listsListeners: boolean;
  /** Whether the worker has `orbwrightExplain`, through which it gives its reasons. Roll20 has no such thing. */
  explains: boolean;
  quirks: Pick<Quirks, "scriptsShareGlobals" | "translationsAtLoad">;
}

export type EventDetails = Omit<Partial<EventInfo>, "triggerName">;

/** One turn of the worker. Its microtasks drain before the next begins. */
export type Task =
  | { type: "event"; character: string; name: string; details: EventDetails }
  | { type: "pointer"; character: string; handler: number; details: Record<string, unknown> }
  | { type: "reply"; id: number; data?: unknown }
  | { type: "timer"; id: number };

export interface CallMessage {
  type: "call";
  name: string;
  /** Without callbacks. */
  args: unknown[];
  character: string | false;
  row: string | false;
  /** The id that the answer must carry, if the worker waits for one. */
  reply?: number | undefined;
  place: Place;
  reason?: Reason | undefined;
}

export type Message =
  | CallMessage
  | { type: "listen"; event: string; place: Place }
  | { type: "watch"; selector: string; event: string; handler: number }
  | { type: "timer"; id: number; delay: number; repeats: boolean }
  | { type: "clear-timer"; id: number }
  | ({ type: "log"; place: Place } & LogEntry)
  | { type: "error"; error: SheetError; stack?: string | undefined };

/** The task number of whatever a runtime says while it loads its scripts. */
export const loading = -1;

export interface Batch {
  now: number;
  tasks: Task[];
  /** How long one task may take before it is stopped. */
  milliseconds: number;
}

/** Where a runtime is: the task's place in its batch, and the `on` call that began the work. */
export interface Position {
  task: number;
  place?: Place | undefined;
}

export interface Report {
  messages: (Message & { task: number })[];
  /** Set when the worker had to be stopped. It loads afresh for the next batch. */
  stopped?: Position & { reason: string; limit?: SheetError["limit"] };
}

export interface Transport {
  /** Loads the program first, if that has not been done. */
  run(batch: Batch): Promise<Report>;
  close(): void;
}

export const tooSlow = ({ milliseconds }: Batch): string => `did not return within ${milliseconds / 1000} s`;
