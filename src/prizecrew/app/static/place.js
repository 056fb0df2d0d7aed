// All that differs between a page that a server sent and one that the site's shell wrote, which brings its own.

const served = {
  onDevice: false,
  /** The home page's full address. */
  home: `${location.origin}/`,
  /** The one way to ask the app anything. */
  send: (address, options) => fetch(address, options),
  here: () => new URL(location),
  go: (address) => location.assign(address),
  reload: () => location.reload(),
  /** Change the address, and nothing else. */
  replace: (url) => history.replaceState(history.state, "", url),
  /** Show an address in an <iframe>. */
  embed: (frame, address) => frame.setAttribute("src", address),
};

export const place = window.site ?? served;

/** A browser may refuse storage, or have none left. Pages then work without it. */
function memory(name) {
  function using(use) {
    try {
      return use(window[name]);
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      return null;
    }
  }
  return {
    get: (key) => JSON.parse(using((storage) => storage.getItem(key))),
    set: (key, value) => using((storage) => storage.setItem(key, JSON.stringify(value))),
  };
}

/** What this tab remembers, and what this browser does. */
export const [inTab, inBrowser] = ["sessionStorage", "localStorage"].map(memory);
