// A panel beside the table, drawn by a module of its own.

import { fill, h } from "./dom.js";
import { _ } from "./i18n.js";
import { iconButton } from "./pieces.js";
import { tabChoices, table } from "./table.js";

const side = document.getElementById("side");
let shown = null;
let unmount = null;

export function togglePanel({ path }) {
  tabChoices.panel = tabChoices.panel === path ? null : path;
}

export async function drawSide() {
  const title = table.hello.panels[tabChoices.panel];
  const panel = title ? { path: tabChoices.panel, title } : null;
  const wanted = panel && `${panel.path} ${document.documentElement.lang}`;
  if (wanted === shown) return;
  shown = wanted;
  unmount?.();
  unmount = null;
  side.hidden = !panel;
  if (!panel) return fill(side);
  const content = h("div");
  side.ariaLabel = _(panel.title);
  fill(side, h("header", {}, h("h2", {}, _(panel.title)), iconButton("close", "miss", _("Close"), () => togglePanel(panel))), content);
  const { mount } = await import(panel.path);
  if (shown === wanted) unmount = await mount(content);
}
