// A strict stand-in for the parts of Foundry that the module uses. Its chat outlasts a reload.
//
// `fake.waiting` are the dice that a roll waits for. Each of `fake.script` is what happens to one
// write to the chat: "refuse" it, or "stall", which saves it and never answers.

const fake = (window.fake = { waiting: [], rolled: [], notices: [], script: [], chosen: {} });
const chat = (fake.chat = JSON.parse(localStorage.getItem("chat") ?? "[]"));
const [hooks, settings] = [{}, {}];

function must(holds, what) {
  if (!holds) reportError(new Error(`Foundry would not take this: ${what}`));
}

async function write(change) {
  const fate = fake.script.shift();
  if (fate === "refuse") throw new Error("The server refused.");
  change();
  localStorage.setItem("chat", JSON.stringify(chat));
  if (fate === "stall") await new Promise(() => {});
}

function check({ content, speaker, flags, ...others }) {
  must(content && typeof speaker.alias === "string" && !Object.keys(others).length, "a message's fields");
  const shown = new DOMParser().parseFromString(content, "text/html").body;
  must(!shown.querySelector(":not(p, strong, em, small)"), "markup in a message");
  must(!/\[\[|@\w+\[/.test(shown.textContent), "a roll or a link in a message");
  return { text: [...shown.children].map((each) => each.textContent).join("\n"), alias: speaker.alias };
}

const documentOf = (message) => ({
  getFlag: (scope, key) => message.flags[scope]?.[key],
  update: (data) => write(() => Object.assign(message, check(data))),
  delete: () => write(() => chat.splice(chat.indexOf(message), 1)),
});

function registerResult(method, denomination, result) {
  must(CONFIG.Dice.fulfillment.methods[method]?.interactive, "a method that was not registered");
  must(Number.isInteger(result) && result >= 1 && result <= Number(denomination.slice(1)), "a die's number");
  if (!fake.waiting.length) return undefined;
  const place = fake.waiting.indexOf(denomination);
  if (place < 0) return false;
  fake.waiting.splice(place, 1);
  fake.rolled.push(`${denomination}=${result}`);
  return true;
}

const notice = (words) => fake.notices.push(words);
window.Hooks = { once: (name, call) => (hooks[name] = call) };
window.CONFIG = { Dice: { fulfillment: { methods: {} } } };
window.foundry = { applications: { dice: { RollResolver: class {} } } };
window.Roll = { defaultImplementation: { registerResult } };
window.ChatMessage = {
  implementation: { create: (data) => write(() => chat.push({ ...check(data), flags: data.flags })) },
};
window.ui = { notifications: { info: notice, warn: notice, error: notice } };
window.game = {
  settings: {
    register: (scope, key, { default: usual }) => (settings[`${scope}.${key}`] = usual),
    get(scope, key) {
      must(`${scope}.${key}` in settings, "a setting that was not registered");
      return fake.chosen[key] ?? settings[`${scope}.${key}`];
    },
  },
};

const manifest = await (await fetch("/module/module.json")).json();
for (const script of manifest.esmodules) await import(`/module/${script}`);
hooks.init();
game.modules = new Map([[manifest.id, manifest]]);
game.messages = { find: (test) => chat.map(documentOf).find(test) };
game.users = { activeGM: { isSelf: location.search !== "?player" } };
hooks.ready();
