// The history page. The server words the tables, so that they read as they do in a terminal.

import { ask } from "../js/code.js";
import { fill, h } from "../js/dom.js";
import { _, language, words } from "../js/i18n.js";

const page = document.querySelector("main");

function table({ columns, numeric, rows }) {
  const cell = (tag, column) => (numeric[column] ? `${tag}.numeric` : tag);
  const headings = columns.map((title, i) => h(cell("th", i), { scope: "col" }, title));
  const line = (row) =>
    h("tr", {}, row.map((value, i) => h(cell("td", i), { "data-heading": columns[i] }, value)));
  return h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows.map(line)));
}

function section(sheet, ...extras) {
  const note = sheet.note !== "" && h("p.note", {}, sheet.note);
  return h("section.paper", {}, h("h2", {}, sheet.title), table(sheet), note, extras);
}

function download(game) {
  const label = _("Download game {game}", { game });
  const href = `/history/${game}.toml?language=${language}`;
  return h("a", { href, "aria-label": label }, _("Download"));
}

// Gives the table an order, and goes back to it.
async function order(path, button) {
  button.disabled = true;
  const response = await ask(`/history/${path}?language=${language}`, { method: "POST" }).catch(() => null);
  if (response?.ok) location.assign("/");
  else draw(message((await response?.text()) ?? _("The table does not answer. Check that it is on, then reload this page.")));
}

function forgetting() {
  const box = h("section.paper");
  const button = (look, label, onclick) => h(`button.button${look}`, { onclick }, label);
  const offer = () => fill(box, h("p", {}, _("Before you lend the table:")), button("", _("Forget everyone"), question));
  function question() {
    const no = button(".main", _("No"), offer);
    fill(box, h("div.row", {}, button(".danger", _("Yes, do it"), forget), no), h("p", { role: "alert" }, _("This deletes every game, name, voice, trace and log, for good.")));
    no.focus();
  }
  function forget({ target, detail }) {
    if (detail > 1) return; // the second click of a double click is no answer
    for (const key of ["name", "roster"]) [localStorage, sessionStorage].forEach((storage) => storage.removeItem(key));
    sessionStorage.removeItem("role");
    order("forget", target);
  }
  offer();
  return box;
}

function resume(game) {
  const onclick = ({ target }) => order(`${game}/resume`, target);
  return h("button.button", { onclick, "aria-label": _("Resume game {game}", { game }) }, words.actions.resume);
}

function sections({ games, players, scripts, resumable, more }) {
  if (games.rows.length === 0) return [message(_("No game has been played yet.")), forgetting()];
  games.columns.push(_("Script"));
  if (resumable.some(Boolean)) games.columns.push(_("To finish"));
  games.rows.forEach((row, i) => row.push(scripts[i] && download(scripts[i])));
  if (resumable.some(Boolean)) games.rows.forEach((row, i) => row.push(resumable[i] && resume(resumable[i])));
  const older = more && h("button.button", { onclick: () => show("&more") }, _("Older games"));
  return [section(players), section(games, older), forgetting()];
}

function message(text) {
  return h("section.paper", {}, h("p", { role: "status" }, text));
}

function draw(content) {
  const back = h("a.button", { href: "/" }, _("Back to the table"));
  const title = words.titles[location.pathname];
  document.title = `${title} · doigt`;
  fill(page, h("header.row", {}, h("h1", {}, title), back), content, h("footer", {}, words.credit));
}

async function show(query = "") {
  try {
    const response = await ask(`/history.json?language=${language}${query}`);
    draw(response.ok ? sections(await response.json()) : [message(await response.text()), forgetting()]);
  } catch {
    draw(message(_("The table does not answer. Check that it is on, then reload this page.")));
  }
}

draw(message(_("Reading the games…")));
await show();
