// The page's language. Importing this module waits for the catalogue.

let messages = {};
let plurals = [];
export let words = {}; // those that the server shares with the table's other parts
export let languages = {}; // each one's own name, by its code
export let language = "en";

async function load(wanted) {
  const response = await fetch(`/catalogue/${wanted}.json`);
  ({ language, languages, messages, plurals, words } = await response.json());
  document.documentElement.lang = language;
}

export async function setLanguage(chosen) {
  await load(chosen);
  localStorage.setItem("language", chosen);
}

export function fill(text, values) {
  return text.replace(/\{(\w+)\}/g, (field, name) => values[name] ?? field);
}

export function _(message, values = {}) {
  const found = messages[message] ?? message;
  return fill(Array.isArray(found) ? found[0] : found, values);
}

// `{count}` is filled in.
export function ngettext(singular, plural, count, values = {}) {
  const form = plurals[count] ?? plurals[100 + (count % 100)];
  return fill(messages[singular]?.[form] ?? (count === 1 ? singular : plural), { count, ...values });
}

await load(localStorage.getItem("language") ?? "auto");
