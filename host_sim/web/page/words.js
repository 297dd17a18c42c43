// The page's own few words. Those of the games come from the firmware.

const WORDS = {
  en: {
    code: "en",
    asleep: "Asleep. Press GO.",
    selected: "selected",
    unsaved: "This browser won't keep your games: they will be lost when the page closes.",
    otherTab: "Table Timer is open in another tab.",
    playHere: "Play here",
    failed: "Table Timer could not start, or has stopped.",
    retry: "Try again",
  },
  fr: {
    code: "fr",
    asleep: "En veille. Appuyez sur GO.",
    selected: "sélectionné",
    unsaved: "Ce navigateur ne garde pas vos parties : elles seront perdues à la fermeture de la page.",
    otherTab: "Table Timer est ouvert dans un autre onglet.",
    playHere: "Jouer ici",
    failed: "Table Timer n'a pas pu démarrer, ou s'est arrêté.",
    retry: "Réessayer",
  },
};

const wish = navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]).find((code) => code in WORDS);
export const words = wish === "fr" ? WORDS.fr : WORDS.en;
