// orbwright/worker: the types of the globals that Roll20 gives a sheet worker. It holds no code.
import type { Mock } from "orbwright/harness";

type Roll20 = Mock["globals"];

declare global {
  const on: Roll20["on"];
  /** A value is a number if a worker stored it as one, and is missing if it has no default. */
  function getAttrs<const Name extends string>(
    names: readonly Name[],
    callback: (values: Record<Name, string | number | undefined>) => unknown,
  ): void;
  const setAttrs: Roll20["setAttrs"];
  const getSectionIDs: Roll20["getSectionIDs"];
  const setSectionOrder: Roll20["setSectionOrder"];
  const removeRepeatingRow: Roll20["removeRepeatingRow"];
  const generateRowID: Roll20["generateRowID"];
  const getActiveCharacterId: Roll20["getActiveCharacterId"];
  const getActiveRepeatingField: Roll20["getActiveRepeatingField"];
  const getTranslationByKey: Roll20["getTranslationByKey"];
  const getTranslationLanguage: Roll20["getTranslationLanguage"];
  const startRoll: Roll20["startRoll"];
  const finishRoll: Roll20["finishRoll"];
  const getCompendiumPage: Roll20["getCompendiumPage"];
  const getCompendiumQuery: Roll20["getCompendiumQuery"];
  function setDefaultToken(settings: Record<string, string | number | boolean>): void;
}
