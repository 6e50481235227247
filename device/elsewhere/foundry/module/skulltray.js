// Gives the tray's dice to a roll that Foundry waits for, and other throws to its chat.

import { follow } from "./feed.js";
import { contentOf, keyOf, listed, numbersOf } from "./throws.js";

/** @typedef {import("./throws.js").Throw} Throw */

const ID = "skulltray";
const USED = "skulltray.used";
const MOST_USED = 200;
const TRIES = 3;
const RETRY_MS = 2000;
const PATIENCE_MS = 10000;

/**
 * The throws that were offered to a roll. Each has all its numbers, and those that were taken.
 * They outlast a reload, so that no throw answers twice.
 * @type {Map<string, {numbers: string, taken: string, whole: boolean}>}
 */
const used = new Map(JSON.parse(localStorage.getItem(USED) ?? "[]"));

/** @param {Throw} thrown */
function offer(thrown) {
  // Dice that the table itself asked for have been counted there.
  if (thrown.request !== null || thrown.source === "demo" || used.has(keyOf(thrown))) return;
  const numbers = numbersOf(thrown);
  const taken = numbers.filter((die) => Roll.defaultImplementation.registerResult(ID, die.denomination, die.result));
  // A d100 is two dice.
  const dice = taken.length + taken.filter((die) => die.denomination === "d100").length;
  const whole = dice === thrown.dice.filter((die) => die.status === "sure").length;
  used.set(keyOf(thrown), { numbers: listed(numbers), taken: listed(taken), whole });
  localStorage.setItem(USED, JSON.stringify([...used].slice(-MOST_USED)));
}

/**
 * What the chat should say of it, if anything. A roll that has been made cannot be changed.
 * @param {import("./feed.js").Entry} entry
 */
function contentFor({ kind, throw: thrown }) {
  const use = used.get(keyOf(thrown));
  if (!use?.taken) return kind === "withdrawn" ? "" : contentOf(thrown, "");
  const took = `A roll took ${use.taken}`;
  if (kind === "withdrawn") return contentOf(thrown, `${took}, but the throw was undone. Put that roll right.`);
  if (listed(numbersOf(thrown)) === use.numbers) return use.whole ? "" : contentOf(thrown, `${took}.`);
  return contentOf(thrown, `${took}, but the dice were corrected. Put that roll right.`);
}

/**
 * Safe to repeat, as it first looks for the throw's message.
 * @param {import("./feed.js").Entry} entry
 */
async function tell(entry) {
  const [key, content] = [keyOf(entry.throw), contentFor(entry)];
  const message = game.messages?.find((each) => each.getFlag(ID, "throw") === key);
  const speaker = { alias: entry.throw.name || "Skulltray" };
  if (message) await (content ? message.update({ content, speaker }) : message.delete());
  // A fix brings back no message that someone has deleted, nor one of a throw from before.
  else if (content && (entry.kind === "thrown" || used.get(key)?.taken)) {
    await ChatMessage.implementation.create({ content, speaker, flags: { [ID]: { throw: key } } });
  }
}

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * @param {import("./feed.js").Entry} entry
 * @param {boolean} live  Dice from before a break may have been thrown for something else.
 */
async function take(entry, live) {
  if (entry.kind === "thrown" && live) offer(entry.throw);
  for (let tries = 1; tries <= TRIES; tries++) {
    const told = tell(entry).then(
      () => true,
      () => pause(RETRY_MS),
    );
    if (await Promise.race([told, pause(PATIENCE_MS)])) return;
  }
  ui.notifications?.error(`Skulltray could not put throw ${entry.throw.id} in the chat.`);
}

function wanted() {
  const when = game.settings?.get(ID, "follow");
  return when === "always" || (when === "master" && Boolean(game.users?.activeGM?.isSelf));
}

Hooks.once("init", () => {
  CONFIG.Dice.fulfillment.methods[ID] = {
    label: "Skulltray",
    icon: '<i class="fa-solid fa-camera"></i>',
    interactive: true,
    resolver: foundry.applications.dice.RollResolver,
  };
  game.settings?.register(ID, "follow", {
    name: "Take throws in this browser",
    hint: "Only one browser should take a table's throws.",
    scope: "client",
    config: true,
    type: String,
    choices: { master: "When I am the game master", always: "Always", never: "Never" },
    default: "master",
  });
  game.settings?.register(ID, "table", {
    name: "The table's address",
    hint: "Such as http://192.168.1.20:8000. If it is empty, the address that the module came from is used.",
    scope: "client",
    config: true,
    type: String,
    default: "",
    requiresReload: true,
  });
});

Hooks.once("ready", () => {
  const address = game.settings?.get(ID, "table").trim() || game.modules?.get(ID)?.manifest;
  const table = /^https?:\/\/[\w.:[\]-]+/i.exec(address ?? "")?.[0];
  if (!table) {
    ui.notifications?.error("Skulltray needs the table's address in its settings, beginning with http://.");
    return;
  }
  const unreached =
    `Skulltray cannot read the throws at ${table}. Check that the table is on, and that ` +
    `${location.origin} is Foundry's address there, under Set up, People elsewhere.`;
  /** @param {boolean} reached */
  const link = (reached) =>
    reached ? ui.notifications?.info("Skulltray is connected.") : ui.notifications?.warn(unreached);
  follow(table, { wanted, take, link });
});
