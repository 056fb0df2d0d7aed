// What a page needs while its scripts are on their way.

// A script or style sheet that is lost on the way is not fetched again by the browser, so load the page again.
addEventListener(
  "error",
  async ({ target }) => {
    if (!target.matches?.("script, link[rel=stylesheet]")) return;
    let there = false;
    while (!there) {
      await new Promise((resolve) => setTimeout(resolve, 1000));
      there = await fetch(target.src || target.href).then(
        ({ ok }) => ok,
        () => false,
      );
    }
    location.reload();
  },
  true,
);

// A button in the page's own markup does nothing until those scripts have run, so the last tap on one waits for them.
{
  let served;
  let tapped;
  const hold = (event) => {
    const button = event.target.closest("button");
    if (!button || served?.includes(button) === false) return;
    event.preventDefault();
    event.stopPropagation();
    tapped?.classList.remove("outdated");
    tapped = button;
    tapped.classList.add("outdated");
  };
  const release = async () => {
    served = [...document.querySelectorAll("button")];
    await Promise.allSettled([...document.querySelectorAll("script[type=module]")].map(({ src }) => import(src)));
    removeEventListener("click", hold, true);
    tapped?.classList.remove("outdated");
    tapped?.click();
  };
  addEventListener("click", hold, true);
  document.addEventListener("readystatechange", release, { once: true });
}
