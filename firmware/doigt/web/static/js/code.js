// The table's code. Giving it earns a cookie, which every later request carries.

let scanned = null;

// Takes the code out of the address, and says whether there was one.
export function readLink() {
  scanned = new URLSearchParams(location.hash.slice(1)).get("code");
  if (scanned) history.replaceState(null, "", location.pathname);
  return Boolean(scanned);
}

readLink();

// What came of the last code that a link carried.
export let linkAnswer = null;

// Answers "open", "wrong" or "wait". By default it gives the code that it remembers, if any.
export async function unlock(code) {
  if (code === undefined && scanned) {
    linkAnswer = await unlock(scanned);
    scanned = null;
    if (linkAnswer === "open") return linkAnswer;
  }
  code ??= localStorage.getItem("code");
  if (!code) return "wrong";
  const { status } = await fetch("/code", { method: "POST", body: code.slice(0, 64) });
  if (status === 429) return "wait";
  if (status !== 204) {
    if (code === localStorage.getItem("code")) localStorage.removeItem("code");
    return "wrong";
  }
  localStorage.setItem("code", code);
  return "open";
}
