// The table's code. Giving it earns a cookie, which every later request carries.

// A page that was served has its cookie, so the code in a QR code's link only has to be hidden.
if (location.hash) history.replaceState(null, "", location.pathname);

async function giveCodeAgain() {
  const code = localStorage.getItem("code");
  return Boolean(code) && (await fetch("/code", { method: "POST", body: code.slice(0, 64) })).ok;
}

// Like `fetch`. A table that has restarted wants its code again: from memory, or else by its form.
export async function ask(url, options) {
  const response = await fetch(url, options);
  if (response.status !== 403) return response;
  if (await giveCodeAgain()) return fetch(url, options);
  location.reload();
  return response;
}
