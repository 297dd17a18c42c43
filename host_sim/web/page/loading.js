// Starts the page, or says why it can't. This is a plain script, because a browser refuses modules in a file.

{
  const WORDS = {
    en: {
      loading: "Loading…",
      file: "Table Timer can't run from a file. Put this folder on a web server, or run: tabletimer web",
      missing: "Table Timer could not start. Check the connection, and load the page again.",
    },
    fr: {
      loading: "Chargement…",
      file: "Table Timer ne fonctionne pas depuis un fichier. Mettez ce dossier sur un serveur web, ou lancez : tabletimer web",
      missing: "Table Timer n'a pas pu démarrer. Vérifiez la connexion, puis rechargez la page.",
    },
  };
  const wishes = navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]);
  wishes.unshift(document.documentElement.dataset.language ?? ""); // from `tabletimer web --language`
  try {
    // The language that was chosen in the settings. See storage.js.
    const notes = localStorage.getItem(`tabletimer ${new URL(".", location.href).pathname} notes`);
    wishes.unshift(String(JSON.parse(notes ?? "{}").language));
  } catch {
    // Storage is refused, so the browser's language has to do.
  }
  const language = /** @type {keyof typeof WORDS} */ (wishes.find((wish) => wish in WORDS) ?? "en");
  const notice = /** @type {HTMLElement} */ (document.getElementById("notice-text"));
  document.documentElement.lang = language;

  if (location.protocol === "file:") {
    notice.textContent = WORDS[language].file;
  } else {
    notice.textContent = WORDS[language].loading;
    const onError = () => {
      // Once main.js runs, it reports its own faults.
      if (!window.tabletimer) notice.textContent = WORDS[language].missing;
    };
    addEventListener("error", onError, { capture: true });
    document.body.append(Object.assign(document.createElement("script"), { type: "module", src: "main.js" }));
  }
}
