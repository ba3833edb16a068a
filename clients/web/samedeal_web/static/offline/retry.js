/** The offline page's script. It asks for the page that was wanted until a node answers. */

const RETRY_EVERY = 3000;
const GIVE_UP_AFTER = 10_000;

async function retry() {
  const signal = AbortSignal.timeout(GIVE_UP_AFTER);
  const asking = fetch(location.href, { method: "HEAD", cache: "no-store", signal });
  const answer = await asking.catch(() => null);
  if (answer && answer.status < 500) location.reload();
  else setTimeout(retry, RETRY_EVERY);
}

setTimeout(retry, RETRY_EVERY);
addEventListener("online", () => location.reload());
document.getElementById("retry")?.addEventListener("click", () => location.reload());
