// The playable page: puts the sheet, its characters and the panels together.
import { defaultSettings } from "../roll20/manifest.ts";
import type { PageData, PlayedSheet } from "./data.ts";
import { followServer } from "./live.ts";
import { ActivityPanel } from "./panels/activity-panel.ts";
import { AttributesPanel } from "./panels/attributes-panel.ts";
import { choicesOf, createCharacterBar, unusedName } from "./panels/character-bar.ts";
import { ChatPanel } from "./panels/chat-panel.ts";
import { CompendiumPanel } from "./panels/compendium-panel.ts";
import { createObserver } from "./panels/observer.ts";
import { Panels } from "./panels/panels.ts";
import { TokenPicker } from "./panels/token-picker.ts";
import { createDarkSwitch, createToolbar } from "./panels/toolbar.ts";
import { TurnOrder } from "./panels/turn-order.ts";
import { RunningSheet, type Surroundings } from "./stage/running-sheet.ts";
import { Stage } from "./stage/stage.ts";
import { PageWorkers } from "./stage/workers.ts";
import { carryOverFirstFormat } from "./storage/carry-over.ts";
import { SavedCharacters } from "./storage/saved-characters.ts";
import { shelfOf } from "./storage/shelf.ts";
import { clearStorageWarnings, offerNamesakes, warnOfStorage } from "./storage/storage-notices.ts";
import { Vault } from "./storage/vault.ts";
import { byId } from "./ui/elements.ts";
import { clearNotice, showNotice } from "./ui/notices.ts";

const data: PageData = JSON.parse(byId("data").textContent);
let { sheet } = data;
let running: RunningSheet;

const workers = new PageWorkers(data.tools.workerSource);
workers.warm();
const vault = new Vault(shelfOf(sheet.id ?? location.pathname), () => localStorage, warnOfStorage);
const saved = new SavedCharacters(vault);
const turnOrder = new TurnOrder(() => chat.showLatest());
const stage = new Stage(data.tools.baseCss);
const activity = new ActivityPanel(() => running.character);
const attributes = new AttributesPanel(() => running);
const chat = new ChatPanel((text, description) =>
  running.act(description, () => running.host.tabletop.say(running.character, text)),
);
const panels = new Panels(() => {
  attributes.render();
  chat.showLatest();
});
const compendium = new CompendiumPanel(
  () => running,
  stage.page,
  () => panels.open("compendium"),
);
const tokens = new TokenPicker(saved, (id) => {
  running.host.selected = id ? running.characterFor(id) : undefined;
});
const openId = () => running.character.id;
const showToolbar = createToolbar(() => sheet);
const showCharacters = createCharacterBar(saved, {
  currentId: openId,
  open,
  add: (name) => open(addCharacter(name)),
  rename: (name) => running.write("character_name", name, "player"),
  remove,
});

const surroundings: Surroundings = {
  vault,
  saved,
  stage,
  workers,
  turnOrder: turnOrder.entries,
  compendium: compendium.pages,
  observerFor: (played, cause) =>
    createObserver({ activity, chat, pages: compendium.pages, revealChat: () => panels.revealChat() }, played, cause),
  onAction: (description, character) => activity.begin(description, character),
  onBusy(isBusy) {
    byId("stage").setAttribute("aria-busy", String(isBusy));
    turnOrder.render();
    // The next save should not have to wait for a worker to start.
    if (data.live && !isBusy) setTimeout(() => workers.warm(), 200);
  },
  onSaved() {
    if (saved.isSaved) clearStorageWarnings();
    refresh();
  },
};

function addCharacter(name = unusedName(saved)): string {
  return saved.add({ ...defaultSettings(sheet.manifest), character_name: name });
}

function refresh(): void {
  // Chat must know every character, opened or not.
  for (const id of saved.ids) running.characterFor(id);
  showCharacters();
  tokens.render();
  turnOrder.render();
  activity.showCharacters(choicesOf(saved));
  attributes.render();
}

function open(id: string): void {
  running.open(id);
  tokens.select(id);
  // History keeps each tab on its own character across a reload.
  history.replaceState(id, "");
  vault.prefer({ character: id });
  refresh();
}

function remove(id: string): void {
  // Made first, so that another tab finds it and makes none of its own.
  const next = saved.ids.find((other) => other !== id) ?? addCharacter();
  if (id === openId()) open(next);
  running.forget(id);
  saved.remove(id);
  refresh();
}

function followOtherTab(id: string | undefined): void {
  if (id === undefined) return;
  saved.discover();
  if (saved.isDeletedElsewhere(id)) {
    const attrs = running.characterFor(id).attrs();
    const text = `${saved.nameOf(id)} was deleted in another tab.`;
    if (id === openId()) showNotice("deleted", "info", text, { "Bring back": () => open(saved.add(attrs, id)) });
    remove(id);
  } else if (saved.ids.includes(id)) running.sync(id);
  refresh();
}

function start(id: string): void {
  clearNotice("worker");
  activity.beginLoading();
  running = new RunningSheet(sheet, id, surroundings);
}

function replaceSheet(next: PlayedSheet): void {
  // Another sheet has other characters, and a page that opened on a failed build has yet to find its own.
  if (next.id !== sheet.id || (sheet.html === "" && next.html !== "")) {
    location.reload();
    return;
  }
  const isAlike = (key: keyof PlayedSheet) =>
    typeof next[key] === "object" ? JSON.stringify(next[key]) === JSON.stringify(sheet[key]) : next[key] === sheet[key];
  const behavesAlike = (["html", "translation", "legacy", "origins"] as const).every(isAlike);
  if (!isAlike("css") || !isAlike("legacy")) stage.setStyles(next);
  sheet = next;
  showSheetDetails();
  if (behavesAlike) return;
  running.retire(() => running);
  start(openId());
  running.open(openId());
  refresh();
}

function showSheetDetails(): void {
  showToolbar();
  compendium.offer(sheet.compendium);
  vault.prefer({ name: sheet.name });
}

async function openPage(): Promise<void> {
  carryOverFirstFormat(sheet.name, vault, saved);
  createDarkSwitch(vault, sheet, (isDark) => {
    stage.setDark(isDark);
    chat.setDark(isDark);
  });
  showSheetDetails();
  const first = [history.state, vault.preferences().character].find((id) => saved.ids.includes(id));
  start(first ?? saved.ids[0] ?? addCharacter());
  refresh();
  await workers.started;
  stage.setStyles(sheet);
  open(openId());
  if (sheet.html !== "") offerNamesakes(sheet.name, vault, saved, open);
  addEventListener("storage", ({ key }) => followOtherTab(vault.idIn(key)));
  addEventListener("pagehide", () => running.leave());
  if (data.live) followServer(replaceSheet);
}

void openPage();
