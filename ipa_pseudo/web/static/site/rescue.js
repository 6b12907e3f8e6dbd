// A host's cache may give out an old index.html whose files are gone. A new query gets past that cache.
// This file keeps its name, so that an old page still finds it. Give it a new name if it ever changes.

addEventListener(
  "error",
  ({ target }) => {
    const lastTry = Number(new URLSearchParams(location.search).get("v")) || 0;
    if (target instanceof HTMLScriptElement && Date.now() - lastTry > 60_000) location.search = `?v=${Date.now()}`;
  },
  true,
);
