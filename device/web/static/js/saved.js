// What this phone remembers. With storage turned off, it remembers until the page is reloaded.

const fallback = new Map();

export function recall(name) {
  try {
    return localStorage.getItem(`skulltray-${name}`) ?? "";
  } catch {
    return fallback.get(name) ?? "";
  }
}

export function keep(name, value) {
  try {
    localStorage.setItem(`skulltray-${name}`, value);
  } catch {
    fallback.set(name, value);
  }
}
