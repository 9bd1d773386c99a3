import { type Context, placeIn, type State } from "./state.ts";

/** Calls that reach parts of Roll20 with no offline twin: they are recorded, and never answered. */
const recordedOnly = `setDefaultToken forceSheetRender dropCompendiumData
  changeCompendiumPage startCharactermancer finishCharactermancer changeCharmancerPage setCharmancerText
  setCharmancerOptions disableCharmancerOptions deleteCharmancerData showChoices hideChoices addRepeatingSection
  getRepeatingSections clearRepeatingSections clearRepeatingSectionById`.split(/\s+/);

// What a callback has for its row when Roll20 had none to remember.
const junkRow = "0.5772156649015329";

/** The worker's calls to the host, and the callbacks that wait for answers. */
export function createRequests(state: State) {
  const waiting = new Map<number, { callback: unknown; context: Context }>();
  let lastId = 0;

  function hasCharacter(name: string): boolean {
    if (state.active.character !== false) return true;
    const attempt = name.endsWith("Roll") ? "submit a roll, but" : `do ${name} when`;
    const message = `Character Sheet Error: Trying to ${attempt} no character is active in sandbox.`;
    state.log("log", [message]);
    state.fail("no-character", message, placeIn(new Error()));
    return false;
  }

  function post(name: string, args: unknown[], callback?: unknown, callbackRow = state.active.row): void {
    const { character, row, reason } = state.active;
    const reply = callback ? ++lastId : undefined;
    // Finding a call's own line is slow. A roll often fails in the host; other calls make do with their listener's.
    const place = (name.endsWith("Roll") && placeIn(new Error())) || state.active.place;
    state.send({ type: "call", name, args: state.environment.clone(args), character, row, reply, place, reason });
    if (reply) waiting.set(reply, { callback, context: { ...state.active, row: callbackRow } });
  }

  function request(...[name, ...rest]: Parameters<typeof post>): void {
    if (hasCharacter(name)) post(name, ...rest);
  }

  function answer(id: number, data: unknown): void {
    const entry = waiting.get(id);
    if (!entry) return;
    waiting.delete(id);
    const before = state.active;
    state.active = entry.context;
    state.invoke(entry.callback, data);
    // Put back at once, so a promise's continuation finds no character. A throw skips this, as it does in Roll20.
    state.active = { ...before, place: entry.context.place };
  }

  function startRoll(text: unknown, callback?: unknown): Promise<unknown> | undefined {
    if (!hasCharacter("startRoll")) return undefined;
    if (typeof callback === "function") return void post("startRoll", [text], callback, junkRow);
    const { character } = state.active;
    return new Promise((resolve) => post("startRoll", [text], resolve)).finally(() => {
      state.active = { ...state.active, character };
    });
  }

  const record = (name: string, args: unknown[]): void =>
    request(
      name,
      args.filter((arg) => typeof arg !== "function"),
    );

  const globals = {
    ...Object.fromEntries(recordedOnly.map((name) => [name, (...args: unknown[]) => record(name, args)])),
    getAttrs: (names: unknown, callback?: unknown) => request("getAttrs", [names], callback),
    setAttrs(values: unknown, options?: unknown, callback?: unknown): void {
      if (typeof options === "function") request("setAttrs", [values], callback ?? options);
      else if (!options) request("setAttrs", [values], callback);
      else request("setAttrs", [values, { silent: Object(options).silent === true }], callback);
    },
    getSectionIDs: (section: unknown, callback?: unknown) => request("getSectionIDs", [section], callback),
    setSectionOrder: (section: unknown, ids: unknown, callback?: unknown) =>
      request("setSectionOrder", [section, ids], callback, junkRow),
    removeRepeatingRow: (row: unknown) => request("removeRepeatingRow", [row]),
    startRoll,
    getCompendiumPage(references: unknown, saveFields?: unknown, callback?: unknown): void {
      if (typeof saveFields === "function") request("getCompendiumPage", [references], saveFields, junkRow);
      else
        request(
          "getCompendiumPage",
          saveFields === undefined ? [references] : [references, saveFields],
          callback,
          junkRow,
        );
    },
    getCompendiumQuery(queries: unknown, callback?: unknown): void {
      if (String(queries ?? "") === "") state.log("log", ["getCompendiumQuery was given an empty query."]);
      else request("getCompendiumQuery", [queries], callback, junkRow);
    },
    finishRoll(id: unknown, computed: unknown = {}): void {
      if (!hasCharacter("finishRoll")) return;
      if (id && typeof id === "string") post("finishRoll", [id, computed]);
      else state.log("log", ["Finish roll requires a roll id."]);
    },
    populateListOptions: ({ callback, ...options }: Record<string, unknown>) =>
      request("populateListOptions", [options], callback),
    getCharmancerData(): object {
      record("getCharmancerData", []);
      return {};
    },
  };

  return { globals, post, answer };
}
