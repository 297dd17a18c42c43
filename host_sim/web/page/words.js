// The page's own few words. Those of the games come from the firmware.

const WORDS = {
  en: {
    selected: "selected",
    unsaved: "This browser won't keep your games: they will be lost when the page closes.",
    silent: "Touch the screen once, so that the alarm can sound.",
    mayLock:
      "The screen may lock, and then the alarm is silent. Turn off auto-lock in your device's settings.",
    damagedStorage: "Some saved games were damaged, and are set aside. You can restore a backup.",
    dismiss: "Dismiss",
    otherTab: "Table Timer is open in another tab.",
    playHere: "Play here",
    failed: "Table Timer could not start, or has stopped.",
    retry: "Try again",
    installer: "Install on a box",
    goKey: "Space",
    backKey: "Esc",
    backups: "Backup",
    aboutBackups:
      "A backup is one file with all your games and settings. You can restore it here, on another phone, or on a box.",
    download: "Download a backup",
    downloading: "Look for {} among your downloads.",
    nothingSaved: "There is nothing to back up yet.",
    chooseFile: "Restore from a file",
    bringBack: "Bring back what was replaced on {}",
    close: "Close",
    holds: "This backup holds: {}.",
    noGames: "no games",
    replaces:
      "It will replace what you have here for: {}. That includes earlier games. The page keeps a copy, so you can bring them back.",
    replacesNothing: "It replaces none of your games.",
    cancel: "Cancel",
    restore: "Restore",
    restored: "The backup is restored.",
    noRoom: "This browser has no room for the backup, or refuses to keep it. Nothing was changed.",
    unchanged: "Nothing was changed.",
    unreadable: "The file can't be read.",
    notBackup: "This file is not a Table Timer backup.",
    cutShort: "This file is cut short. Copy or download it again.",
    damaged: "This file is damaged.",
    newer: "This backup is from a newer release of Table Timer. Update this page first.",
    tooBig: "This file is too big for a backup, which unpacks to 4 MB at most.",
    outside: "This file has a name outside saves/: {}.",
  },
  fr: {
    selected: "sélectionné",
    unsaved: "Ce navigateur ne garde pas vos parties : elles seront perdues à la fermeture de la page.",
    silent: "Touchez l'écran une fois, pour que l'alarme puisse sonner.",
    mayLock: "Si l'écran se verrouille, l'alarme ne sonnera pas. Désactivez le verrouillage automatique.",
    damagedStorage: "Des parties abîmées ont été mises de côté. Vous pouvez restaurer une sauvegarde.",
    dismiss: "Fermer",
    otherTab: "Table Timer est ouvert dans un autre onglet.",
    playHere: "Jouer ici",
    failed: "Table Timer n'a pas pu démarrer, ou s'est arrêté.",
    retry: "Réessayer",
    installer: "Installer sur un boîtier",
    goKey: "Espace",
    backKey: "Échap",
    backups: "Sauvegarde",
    aboutBackups:
      "Une sauvegarde est un fichier avec toutes vos parties et vos réglages. Vous pouvez la restaurer ici, sur un autre téléphone ou sur un boîtier.",
    download: "Télécharger une sauvegarde",
    downloading: "Cherchez {} dans vos téléchargements.",
    nothingSaved: "Il n'y a encore rien à sauvegarder.",
    chooseFile: "Restaurer depuis un fichier",
    bringBack: "Récupérer ce qui a été remplacé le {}",
    close: "Fermer",
    holds: "Cette sauvegarde contient\u00a0: {}.",
    noGames: "aucune partie",
    replaces:
      "Elle remplacera ce que vous avez ici pour\u00a0: {}. Les parties précédentes aussi. La page en garde une copie, que vous pourrez récupérer.",
    replacesNothing: "Elle ne remplace aucune de vos parties.",
    cancel: "Annuler",
    restore: "Restaurer",
    restored: "La sauvegarde est restaurée.",
    noRoom: "Ce navigateur manque de place pour la sauvegarde, ou refuse de la garder. Rien n'a été modifié.",
    unchanged: "Rien n'a été modifié.",
    unreadable: "Impossible de lire ce fichier.",
    notBackup: "Ce fichier n'est pas une sauvegarde de Table Timer.",
    cutShort: "Ce fichier est incomplet. Copiez-le ou téléchargez-le de nouveau.",
    damaged: "Ce fichier est abîmé.",
    newer:
      "Cette sauvegarde vient d'une version plus récente de Table Timer. Mettez d'abord cette page à jour.",
    tooBig: "Ce fichier est trop gros\u00a0: une sauvegarde fait au plus 4 Mo une fois décompressée.",
    outside: "Ce fichier contient un nom hors de saves/\u00a0: {}.",
  },
};

/** @typedef {keyof typeof WORDS.en} Word */

/** In the page's language, or in English if the page lacks it. */
export const words = () =>
  WORDS[/** @type {keyof typeof WORDS} */ (document.documentElement.lang)] ?? WORDS.en;
