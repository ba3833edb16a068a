/** Starts the service worker, which gives the site its offline page. */

export function keepOfflinePage() {
  // Plain HTTP has no workers, and a private window may refuse one. The site needs none to work.
  const register = () => navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
  addEventListener("load", register);
}
