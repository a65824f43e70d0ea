// Gives the table its code: from the QR code's link, from memory, or as typed.
// The server puts this script inside the form, so it can import nothing.

const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
const answer = /** @type {HTMLElement} */ (form.querySelector("[role=alert]"));

/** @param {string} code */
async function give(code) {
  const response = await fetch("/code", { method: "POST", body: code.slice(0, 64) }).catch(() => null);
  if (response?.ok) {
    localStorage.setItem("code", code);
    // Unlike a reload, this counts as coming from the table's own site, so the cookie is sent.
    location.replace(location.href);
    return;
  }
  const refusal = response ? (response.status === 429 ? "wait" : "wrong") : "silent";
  if (refusal === "wrong" && code === localStorage.getItem("code")) localStorage.removeItem("code");
  answer.textContent = answer.dataset[refusal] ?? "";
  form.hidden = false;
}

function giveKnownCode() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code") ?? localStorage.getItem("code");
  history.replaceState(null, "", location.href.split("#")[0]);
  if (!code) return;
  form.hidden = true;
  give(code);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  give(input.value);
});
addEventListener("hashchange", giveKnownCode);
giveKnownCode();

export {};
