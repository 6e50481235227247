// Shows a lesson's groups as dice are thrown, without losing what has been tapped or typed.

const POLL_MS = 600;

const groups = document.querySelector("#groups");
const listening = document.querySelector("#listening");
let cameraShown;

const fields = () => [...groups.querySelectorAll("input")];
const idOf = (field) => (field.type === "radio" ? field.name + field.value : field.name);

function showGroups(html) {
  const before = new Map(fields().map((field) => [idOf(field), field]));
  const focused = document.activeElement;
  groups.innerHTML = html;
  for (const field of fields()) {
    if (before.has(idOf(field))) field.replaceWith(before.get(idOf(field)));
  }
  if (groups.contains(focused)) focused.focus({ preventScroll: true });
}

async function poll() {
  const response = await fetch(`/master/lesson?version=${groups.dataset.version}`);
  const news = await response.json();
  if (response.status === 401 || news.ended) return location.reload();
  if (!response.ok) return;
  if (news.camera !== cameraShown) listening.innerHTML = cameraShown = news.camera;
  if (news.groups !== null) showGroups(news.groups);
  groups.dataset.version = news.version;
}

for (;;) {
  if (!document.hidden) await poll().catch(() => {});
  await new Promise((resume) => setTimeout(resume, POLL_MS));
}
