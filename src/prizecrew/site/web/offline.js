// Having the service worker keep the site, and knowing when it has a newer one.

const { serviceWorker } = navigator;

const heard = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/** Resolves to whether this page now works with no network. `onupdate` is given a function that starts the update,
 *  which resolves only if other tabs stand in its way. */
export async function keepOffline(onupdate) {
  // With no network, one that is in charge already cannot be looked for again.
  const registration = await serviceWorker
    ?.register("sw.js")
    .catch(() => serviceWorker.getRegistration())
    .catch(() => null);
  if (!registration) return false;

  async function update() {
    serviceWorker.addEventListener("controllerchange", reload);
    registration.waiting?.postMessage("update");
    await heard(serviceWorker, "message");
    serviceWorker.removeEventListener("controllerchange", reload);
  }
  const reload = () => location.reload();
  const offer = () => registration.waiting && registration.active && onupdate(update);
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  serviceWorker.startMessages();
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
  // An app on a home screen may go for weeks without being loaded afresh.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));

  if (serviceWorker.controller) return true;
  // After a forced reload it is there, but not in charge.
  registration.active?.postMessage("claim");
  const first = registration.installing;
  return new Promise((resolve) => {
    heard(serviceWorker, "controllerchange").then(() => resolve(true));
    first?.addEventListener("statechange", () => first.state === "redundant" && resolve(false));
  });
}
