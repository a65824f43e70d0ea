// Lists whatever would be hard to read or to press on the page as it stands, and whichever of
// `needs`, each a selector and some words, is not in sight.
(needs) => {
  const [SMALLEST_TARGET, SMALLEST_TEXT] = [44, 14];
  const PIECES = ".seat, .seat > *, .news > *, .pads > *, .turn .button, #tools > *, #effect > *, #cards > *, #prompt > *," +
    "#finish, #panel, #lobby .tools, .hero > *, .start .button, .tile, .tile > *, #lobby .options, .credit, #panel .button, .scores, .winner, .keypad .button";
  const BOXES = ".seat, .who, .news, .says, #centre, #effect, #prompt, #finish, #panel, .button, .tile, input, bdi";

  const root = document.querySelector("dialog[open]") ?? document.querySelector("main");
  const shown = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen");
  const all = (selector) => [...root.querySelectorAll(selector)].filter(shown);
  const name = (element) => `${element.dataset.id || element.id || element.className || element.tagName} “${element.textContent.slice(0, 20)}”`;
  const found = new Set();

  for (const target of all("button, a, input, select, summary")) {
    const { offsetWidth, offsetHeight } = target;
    if (Math.min(offsetWidth, offsetHeight) < SMALLEST_TARGET) found.add(`${name(target)} is ${offsetWidth}×${offsetHeight}`);
    const { x, y, width, height } = target.getBoundingClientRect();
    const above = document.elementFromPoint(x + width / 2, y + height / 2);
    const scrolledAway = root.matches("dialog") && y + height > root.getBoundingClientRect().bottom;
    if (above && !scrolledAway && !target.contains(above)) found.add(`${name(target)} is under ${name(above)}`);
  }

  for (const element of all("*")) {
    const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const size = parseFloat(getComputedStyle(element).fontSize);
    if ((hasText || element.matches("input, select")) && size < SMALLEST_TEXT - 0.01) found.add(`${name(element)} is set in ${size} px`);
  }

  for (const box of [...all(BOXES), root].filter((each) => !each.matches("main"))) {
    const hidden = Math.max(box.scrollWidth - box.clientWidth, box.matches("dialog, bdi") ? 0 : box.scrollHeight - box.clientHeight);
    if (hidden > 2) found.add(`${name(box)} overflows by ${hidden}`);
  }

  const boxes = all(PIECES).map((element) => [element, element.getBoundingClientRect()]);
  boxes.forEach(([one, a], i) => {
    const bottom = one.closest("#lobby") ? Infinity : innerHeight;
    if (a.left < -1 || a.top < -1 || a.right > innerWidth + 1 || a.bottom > bottom + 1) found.add(`${name(one)} leaves the screen`);
    for (const [other, b] of boxes.slice(0, i)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1 && !other.contains(one)) found.add(`${name(one)} is on ${name(other)}`);
    }
  });
  const refused = all(".too-small").length > 0;
  for (const [selector, words] of refused ? [] : (needs ?? [])) {
    const inSight = all(selector).filter((element) => element.getBoundingClientRect().bottom <= innerHeight + 1);
    if (!inSight.some((element) => element.innerText.includes(words))) found.add(`${selector} does not show “${words}”`);
  }
  return [...found];
};
