// A throw of the table's feed, as numbers for a roll and as a chat message.

/**
 * @typedef {{mark: string, shape: string | null, status: string}} Die
 * @typedef {{title: string, verdict: string, notes: string[]}} Verdict
 * @typedef {{id: number, at: string, source: string, name: string, why: string, words: string,
 *   request: number | null, dice: Die[], outcome: Verdict | null}} Throw
 * @typedef {{denomination: string, result: number}} Rolled
 */

/** @type {Record<string, string>} */
const SOURCES = {
  camera: "Read by the camera",
  photo: "Read from a photo",
  typed: "Typed in",
  software: "Software dice",
  demo: "Demo dice",
};

/**
 * Ids are used again once the table has restored a backup.
 * @param {Throw} thrown
 */
export const keyOf = (thrown) => `${thrown.id} ${thrown.at}`;

/**
 * A pip die is a d6. A tens die makes a d100 with a d10, and alone it is no roll.
 * @param {Throw} thrown
 * @returns {Rolled[]}
 */
export function numbersOf(thrown) {
  const dice = thrown.dice
    .filter((die) => die.status === "sure" && (die.shape || /^[1-6]$/.test(die.mark)))
    .map((die) => ({ denomination: die.shape ?? "d6", result: Number(die.mark) }));
  const tens = dice.filter((die) => die.denomination === "d100");
  return dice
    .filter((die) => die.denomination !== "d100")
    .map((die) => {
      const partner = die.denomination === "d10" && tens.shift();
      return partner ? { denomination: "d100", result: partner.result + (die.result % 10) || 100 } : die;
    });
}

/** @param {Rolled[]} numbers */
export const listed = (numbers) => numbers.map((die) => `${die.result} (${die.denomination})`).join(", ");

/**
 * Foundry rolls or links whatever it finds after two brackets or an at sign, even in escaped text.
 * @param {string} text
 */
const plain = (text) =>
  text.replace(/[[@]/g, "$&\u200b").replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/**
 * @param {Throw} thrown
 * @param {string} remark  What Foundry did with it.
 */
export function contentOf(thrown, remark) {
  const { outcome } = thrown;
  const lines = [
    thrown.why && plain(thrown.why),
    `<strong>${plain(thrown.words)}</strong>`,
    outcome && `${plain(outcome.title)}: <strong>${plain(outcome.verdict)}</strong>`,
    ...(outcome?.notes ?? []).map(plain),
    remark && `<em>${plain(remark)}</em>`,
    `<small>${plain(SOURCES[thrown.source] ?? thrown.source)}</small>`,
  ];
  return lines.map((line) => (line ? `<p>${line}</p>` : "")).join("");
}
