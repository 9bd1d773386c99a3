// The playable page: puts the sheet, its characters and the panels together.
import type { Observer } from "../harness/host/host.ts";
import { ActivityPanel } from "./activity-panel.ts";
import { createAttributesPanel } from "./attributes-panel.ts";
import { carryOverFirstFormat } from "./carry-over.ts";
import { createCharacterMenu, unusedName } from "./character-menu.ts";
import { ChatPanel } from "./chat-panel.ts";
import { copyOnClick } from "./copy.ts";
import type { PageData, PlayedSheet } from "./data.ts";
import { ask } from "./dialog.ts";
import { byId } from "./elements.ts";
import { followServer } from "./live.ts";
import { clearNotice, showNotice } from "./notices.ts";
import { Panels } from "./panels.ts";
import { Player } from "./player.ts";
import { SavedCharacters } from "./saved-characters.ts";
import { shelfOf } from "./shelf.ts";
import { Stage } from "./stage.ts";
import { clearStorageWarnings, warnOfStorage } from "./storage-notices.ts";
import { Vault } from "./vault.ts";

const data: PageData = JSON.parse(byId("data").textContent);
let { sheet } = data;
let player: Player;

const vault = new Vault(shelfOf(sheet.id ?? location.pathname), () => localStorage, warnOfStorage);
const saved = new SavedCharacters(vault);
carryOverFirstFormat(sheet.name, vault, saved);
const stage = new Stage(data.baseCss);
const activity = new ActivityPanel();
const chat = new ChatPanel((text) => player.act(`chat ${text}`, () => player.game.table.say(player.character, text)));
const write = (name: string, value: string, source: "player" | "api") =>
  player.act(`set ${name}`, () => player.character.write([[name, value]], source));
const showAttributes = createAttributesPanel(
  () => player.character.attrs(),
  (name, value) => write(name, value, "api"),
);
const showCharacters = createCharacterMenu(saved, {
  currentId: () => player.character.id,
  open,
  rename: (name) => write("character_name", name, "player"),
  remove(id) {
    saved.remove(id);
    player.game.characters.delete(id);
    open(anyCharacter());
  },
});
const panels = new Panels(() => {
  showAttributes();
  chat.scrollToEnd();
});

const observer: Observer = {
  call: (call) => activity.call(call),
  log: (entry) => activity.log(entry),
  ask: (query) => ask({ ...query, accept: "Submit" }),
  chat(message, speaker) {
    chat.post(message, speaker.name);
    activity.log({ level: "log", text: `to chat: ${message.text}` });
    panels.revealChat();
  },
  error(error) {
    activity.error(error);
    if (error.kind !== "roll") return showNotice("worker", "error", `The sheet's worker failed. ${error.message}`);
    chat.postError(error.message);
    panels.revealChat();
  },
};

function anyCharacter(...preferred: (string | undefined)[]): string {
  return (
    preferred.find((id) => id && saved.ids.includes(id)) ??
    saved.ids[0] ??
    saved.add({ character_name: unusedName(saved) })
  );
}

function refresh(): void {
  showCharacters();
  showAttributes();
}

function open(id: string, keepScroll = false): void {
  player.open(id, keepScroll);
  // History keeps each tab on its own character across a reload.
  history.replaceState(id, "");
  vault.prefer({ character: id });
  refresh();
}

function start(id: string): void {
  clearNotice("worker");
  activity.begin("load the worker");
  byId("copy-translation").hidden = !sheet.translation;
  player = new Player(sheet, id, {
    saved,
    stage,
    observer,
    workerSource: data.workerSource,
    onAction: (description) => activity.begin(description),
    onBusy(isBusy) {
      byId("stage").setAttribute("aria-busy", String(isBusy));
      chat.showTurns(player.game.table.turnOrder);
    },
    onSaved() {
      if (saved.isSaved) clearStorageWarnings();
      refresh();
    },
  });
  open(id, true);
}

function replaceSheet(next: PlayedSheet): void {
  // Another sheet has other characters.
  if (next.id !== sheet.id) {
    location.reload();
    return;
  }
  const behaviourOf = ({ html, translation, legacy }: PlayedSheet) => JSON.stringify([html, translation, legacy]);
  const behavesAlike = behaviourOf(next) === behaviourOf(sheet);
  if (!behavesAlike || next.css !== sheet.css) stage.setStyles(next);
  sheet = next;
  if (behavesAlike) return;
  player.close();
  start(player.character.id);
}

function setDark(isDark: boolean): void {
  byId<HTMLInputElement>("dark").checked = isDark;
  byId("dark").setAttribute("aria-checked", String(isDark));
  document.body.classList.toggle("play-dark", isDark);
  stage.setDark(isDark);
  chat.setDark(isDark);
}

document.title = sheet.name;
byId("title").textContent = sheet.name;
copyOnClick("copy-html", () => sheet.html);
copyOnClick("copy-css", () => sheet.css);
copyOnClick("copy-translation", () => JSON.stringify(sheet.translation, null, 2));
copyOnClick("copy-attributes", () => JSON.stringify(player.character.attrs(), null, 2));

byId("dark").onchange = () => {
  const dark = byId<HTMLInputElement>("dark").checked;
  setDark(dark);
  vault.prefer({ dark });
};

byId("clear-turns").onclick = () => {
  player.game.table.turnOrder.length = 0;
  chat.showTurns([]);
};

addEventListener("storage", ({ key }) => {
  const id = vault.idIn(key);
  if (id === undefined) return;
  saved.discover();
  if (id !== player.character.id && saved.isDeletedElsewhere(id)) saved.remove(id);
  if (saved.ids.includes(id)) player.sync(id);
  refresh();
});

addEventListener("pagehide", () => {
  stage.commitTyping();
  player.save();
});

const preferences = vault.preferences();
setDark(preferences.dark ?? matchMedia("(prefers-color-scheme: dark)").matches);
stage.setStyles(sheet);
start(anyCharacter(history.state, preferences.character));
if (data.live) followServer(replaceSheet);
