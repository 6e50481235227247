// Turns a form into the JSON of a write. A field's name is its path, such as request.side.stat.

const entries = (field) =>
  [...field.querySelectorAll("[data-entry]")].map((row) =>
    Object.fromEntries(
      [...row.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part.value.trim()]),
    ),
  );
const split = (text, at) => text.split(at).map((each) => each.trim()).filter(Boolean);
const numbers = (rows) =>
  Object.fromEntries(rows.filter((row) => row.name && row.value).map((row) => [row.name, Number(row.value)]));

function gear(rows) {
  const names = new Set(rows.map((row) => row.item).filter(Boolean));
  return [...names].map((name) => ({ name, bonus: numbers(rows.filter((row) => row.item === name)) }));
}

// A roll with no name goes by its dice, and one with no dice is dropped.
const rolls = (rows) =>
  rows
    .filter((row) => row.notation)
    .map(({ name, notation, need, at_most }) => ({
      name: name || notation.slice(0, 60),
      notation,
      need: need === "" ? null : Number(need),
      at_most: Boolean(at_most),
    }));

// A name in `whole`, such as a spell's, keeps its own commas.
function list(text, whole) {
  const apart = (words) => split(words, /[,;\t，、]/);
  const names = new Map(whole.map((name) => [apart(name).join().toLowerCase(), name]));
  const [parts, found] = [apart(text), []];
  while (parts.length) {
    const named = (count) => names.get(parts.slice(0, count).join().toLowerCase());
    const count = [5, 4, 3, 2].find((each) => each <= parts.length && named(each));
    found.push(count ? named(count) : parts[0]);
    parts.splice(0, count ?? 1);
  }
  return found;
}

const READERS = {
  list: (field) => list(field.value, JSON.parse(field.dataset.whole ?? "[]")),
  optional: (field) => (field.value === "" ? null : Number(field.value)),
  json: (field) => JSON.parse(field.value),
  choice: (field) => field.value || null,
  texts: (field) => Object.fromEntries(entries(field).map((row) => [row.name, row.value])),
  numbers: (field) => numbers(entries(field)),
  changes: (field) => numbers(entries(field).filter((row) => Number(row.value))),
  gear: (field) => gear(entries(field)),
  rolls: (field) => rolls(entries(field)),
};

function valueOf(field, submitter) {
  if (field.dataset.as) return READERS[field.dataset.as](field);
  if (field.type === "submit") return field === submitter ? JSON.parse(field.value) : undefined;
  if (field.type === "checkbox" && !field.name.endsWith("[]")) return field.checked;
  if (["checkbox", "radio"].includes(field.type)) return field.checked ? JSON.parse(field.value) : undefined;
  return field.type === "number" ? Number(field.value) : field.value;
}

function put(body, name, value) {
  const path = name.replace("[]", "").split(".").filter(Boolean);
  const last = path.pop();
  if (last === undefined) return Object.assign(body, value);
  const holder = path.reduce((object, step) => (object[step] ??= {}), body);
  if (name.endsWith("[]")) holder[last] = [...(holder[last] ?? []), ...(value === null ? [] : [value])];
  else holder[last] = value?.constructor === Object ? { ...holder[last], ...value } : value;
}

// The fields of a row count only when the row is the one chosen.
function counts(field, submitter) {
  const row = field.closest("[data-row]");
  return !row || row.contains(submitter) || row.querySelector("[type=radio]:checked");
}

function read(form, submitter) {
  const body = JSON.parse(form.dataset.body ?? "{}");
  for (const field of form.elements) {
    const value = field.name && counts(field, submitter) ? valueOf(field, submitter) : undefined;
    if (value !== undefined) put(body, field.name, value);
  }
  return body;
}

const opened = new WeakMap();

export function remember(form) {
  opened.set(form, read(form, null).changes);
}

// An edit sends only what was changed, so it cannot undo what happened while the form was open.
// It also says what each field was, for the server to merge within a list such as the stats.
export function bodyOf(form, submitter) {
  const body = read(form, submitter);
  for (const [name, was] of Object.entries(opened.get(form) ?? {})) {
    if (JSON.stringify(was) === JSON.stringify(body.changes[name])) delete body.changes[name];
    else if (body.type === "edit-sheet") (body.was ??= {})[name] = was;
  }
  return body;
}

// A box for any number, whose chips can be tapped once it holds one.
export function fillChip(box) {
  for (const chip of box.closest("[data-row]").querySelectorAll("[name]")) {
    const value = JSON.parse(chip.value);
    chip.disabled = !(box.value && box.checkValidity());
    put(value, box.dataset.fills, Number(box.value) * Number(box.dataset.sign ?? 1));
    chip.value = JSON.stringify(value);
    if (chip.type === "radio") chip.checked = !chip.disabled;
  }
}

// A blank box may stand for a number worked out from the letters in another.
function inForce(input) {
  const from = input.closest("[data-worth]");
  if (input.value !== "" || !from) return Number(input.value);
  const worth = JSON.parse(from.dataset.worth);
  return [...input.form.elements[from.dataset.of].value.toUpperCase()].reduce((sum, letter) => sum + (worth[letter] ?? 0), 0);
}

export function step(button) {
  const input = button.parentElement.querySelector("input");
  const value = inForce(input) + Number(button.dataset.step);
  input.value = Math.min(Math.max(value, Number(input.min)), Number(input.max));
}
