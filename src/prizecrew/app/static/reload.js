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
