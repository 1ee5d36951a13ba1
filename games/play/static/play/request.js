// Requests through htmx that outlast a bad connection.

const TIMEOUT_MS = 8000;
const WAITS_MS = [150, 400, 1000, 2000, 3000];
const WORTH_RETRYING = [408, 429, 502, 503, 504];

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Resolves to {status, text, html}, or to null if no answer came. */
export async function request(method, url, values = {}) {
  // htmx drops a request whose source already has one out, so each gets its own.
  const source = document.createElement("span");
  source.hidden = true;
  source.setAttribute("hx-request", JSON.stringify({ timeout: TIMEOUT_MS }));
  document.body.append(source);
  let reply = null;
  const handler = (_, { xhr }) => {
    const isHtml = xhr.getResponseHeader("Content-Type")?.startsWith("text/html");
    reply = {
      status: xhr.status,
      text: xhr.responseText,
      html: isHtml ? parse(xhr.responseText) : null,
    };
  };
  // Logging in from another tab changes the token, so the cookie is surer than the page.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  const headers = token ? { "X-CSRFToken": token } : {};
  await htmx.ajax(method, url, { source, values, handler, headers }).catch(() => {});
  source.remove();
  return reply;
}

/** Send the same request until it is answered. `connected` hears how that is going. */
export async function insist(method, url, values, connected) {
  for (let attempt = 0; ; attempt++) {
    const reply = await request(method, url, values);
    const answered = reply && !WORTH_RETRYING.includes(reply.status);
    connected(answered);
    if (answered) return reply;
    await sleep(WAITS_MS[attempt] ?? WAITS_MS.at(-1));
  }
}

/** Why a request failed, in a sentence. */
export function complaint(reply) {
  if (!reply) return "The site is not answering. Try again in a moment.";
  if (!reply.html) return reply.text;
  return (
    reply.html.querySelector("[role=alert]")?.textContent ?? "That did not work. Reload the page."
  );
}

export function parse(text) {
  const template = document.createElement("template");
  template.innerHTML = text;
  return template.content;
}
