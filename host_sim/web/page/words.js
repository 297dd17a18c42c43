// The page's own few words. Those of the games come from the firmware.

const WORDS = {
  en: {
    selected: "selected",
    unsaved: "This browser won't keep your games: they will be lost when the page closes.",
    silent: "Touch the screen once, so that the alarm can sound.",
    dismiss: "Dismiss",
    otherTab: "Table Timer is open in another tab.",
    playHere: "Play here",
    failed: "Table Timer could not start, or has stopped.",
    retry: "Try again",
    installer: "Install on a board",
    goKey: "Space",
    backKey: "Esc",
  },
  fr: {
    selected: "sélectionné",
    unsaved: "Ce navigateur ne garde pas vos parties : elles seront perdues à la fermeture de la page.",
    silent: "Touchez l'écran une fois, pour que l'alarme puisse sonner.",
    dismiss: "Fermer",
    otherTab: "Table Timer est ouvert dans un autre onglet.",
    playHere: "Jouer ici",
    failed: "Table Timer n'a pas pu démarrer, ou s'est arrêté.",
    retry: "Réessayer",
    installer: "Installer sur une carte",
    goKey: "Espace",
    backKey: "Échap",
  },
};

/** @typedef {keyof typeof WORDS.en} Word */

/** In the page's language, or in English if the page lacks it. */
export const words = () =>
  WORDS[/** @type {keyof typeof WORDS} */ (document.documentElement.lang)] ?? WORDS.en;
