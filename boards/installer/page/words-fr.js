const TYPED = {
  title: "Installer ou mettre à jour Table Timer",
  toTimer: "← Retour au minuteur",
  about:
    "Table Timer est un minuteur et un compteur de points pour les jeux de société. Cette page vous aide à construire le boîtier, et y installe le programme par un câble USB. Elle n'a pas encore été essayée sur une vraie carte.",
  haveABox:
    "Vous avez déjà un boîtier ? Passez directement à sa mise à jour, ou à la sauvegarde de ses parties.",
  release: "Table Timer {version}",
  licences: "Licences",

  "step.choose": "1. Choisissez votre carte et votre langue",
  board: "Carte",
  language: "Langue",
  'ESP32 DevKit with a 0.96" OLED': 'ESP32 DevKit avec un écran de 0,96"',
  'ESP32 DevKit with a 1.3" OLED': 'ESP32 DevKit avec un écran de 1,3"',
  'ESP32 DevKit with a 2.42" OLED, for a big table':
    'ESP32 DevKit avec un écran de 2,42", pour une grande table',
  'ESP32-C3 SuperMini with a 0.96" OLED': 'ESP32-C3 SuperMini avec un écran de 0,96"',
  "Heltec WiFi Kit 32 V3, with its built-in OLED": "Heltec WiFi Kit 32 V3, avec son écran intégré",
  'Lolin D32 with a 0.96" OLED and a LiPo cell': 'Lolin D32 avec un écran de 0,96" et une batterie LiPo',

  "step.parts": "2. Réunissez les pièces",
  "part.esp32-devkit":
    "Une carte ESP32 DevKitC ou DOIT DevKit, avec un module ESP32-WROOM et ses broches déjà soudées.",
  "part.esp32-c3-supermini":
    "Une carte ESP32-C3 SuperMini. Ses broches sont souvent livrées à part, et il faut alors les souder.",
  "part.heltec-wifi-kit-32-v3":
    "Une carte Heltec WiFi Kit 32 V3, qui a son propre écran. Ses broches sont parfois à souder.",
  "part.lolin-d32":
    "Une carte Lolin D32, qui a une prise et un chargeur pour la batterie. Ses broches sont parfois à souder.",
  "part.cable": "Un câble USB qui transmet les données. Beaucoup de câbles ne servent qu'à charger.",
  "part.ssd1306": 'Un écran OLED de 0,96" (SSD1306, 128x64), réglé en I2C. Ce modèle a quatre broches.',
  "part.sh1106": 'Un écran OLED de 1,3" (SH1106, 128x64), réglé en I2C. Ce modèle a quatre broches.',
  "part.ssd1309":
    "Un écran OLED de 2,42\" (SSD1309, 128x64), réglé en I2C. Beaucoup sont vendus réglés en SPI : vérifiez avant d'acheter.",
  "part.buttons": "Quatre boutons-poussoirs de 12 mm. Gardez le plus gros capuchon, ou un rouge, pour GO.",
  "part.buzzer": "Un buzzer piézo passif. N'achetez pas de buzzer actif, car il ne joue qu'une seule note.",
  "part.resistor": "Une résistance de 220 Ω. Ses trois premiers anneaux sont rouge, rouge et marron.",
  "part.breadboard":
    "Une plaque d'essai de 830 trous, {toPins} fils mâle-femelle et {others} fils mâle-mâle.",
  "part.wires": "Une plaque d'essai, et des fils pour relier les pièces.",
  "part.cell":
    "Si vous voulez une batterie : un élément LiPo de 3,7 V et d'au moins 500 mAh, avec son propre circuit de protection et une fiche adaptée à la prise de la carte.",

  "step.wire": "3. Câblez-les",
  wiring:
    "Débranchez le câble USB pendant le câblage. Suivez les inscriptions de vos propres pièces, car leurs broches peuvent être dans un autre ordre. Sur un bouton à quatre pattes, utilisez deux pattes opposées en diagonale.",
  displayWarning: "Lisez les inscriptions de l'écran. Il est détruit si GND et VCC sont inversés.",
  "battery.socket":
    "La batterie se branche sur la prise prévue sur la carte. Ne la reliez jamais à une broche.",
  "battery.polarity":
    "Vérifiez d'abord la polarité de la fiche. Des batteries à fiche identique sont vendues câblées dans les deux sens. Le fil rouge doit arriver sur le + de la carte. Le mauvais sens détruit le chargeur, et peut mettre le feu.",
  "battery.protection":
    "N'utilisez qu'une batterie qui a son propre circuit de protection. La carte viderait une batterie non protégée au point de rendre sa recharge dangereuse.",
  "battery.care":
    "Tenez la batterie à l'écart des vis et des broches, et ne la laissez pas en charge sans surveillance.",
  "picture.breadboard": "Les pièces et les fils numérotés sur une plaque d'essai",
  "picture.wiring": "Le circuit",
  holes:
    "Chaque trou a un nom : j19 est dans la rangée j et la colonne 19. Le rail bleu est la longue ligne de trous qui borde le trait bleu. Les couleurs servent seulement à suivre l'image. Toute broche marquée GND convient, mais pas celle marquée CMD, qui lui ressemble.",
  sameCircuit: "Voici le même circuit, sous forme de schéma.",
  "column.part": "Pièce",
  "column.pin": "Broche",
  "column.legs": "Trous pour ses pattes",
  "column.wire": "Fil",
  "column.colour": "Couleur",
  "column.from": "De",
  "column.to": "Vers",
  "column.purpose": "Rôle",
  pinAnd: "GPIO {pin} et {other}",
  legIn: "{label} en {hole}",
  buzzerLegs: "+ en {plus}, l'autre patte en {other}",
  resistor: "Résistance",
  boardPin: "Broche {pin} de la carte",
  rail: "rail bleu, près de {column}",
  red: "rouge",
  yellow: "jaune",
  blue: "bleu",
  purple: "violet",
  green: "vert",
  grey: "gris",
  brown: "marron",
  black: "noir",
  "GO button": "Bouton GO",
  "PLUS button": "Bouton PLUS",
  "MINUS button": "Bouton MOINS (MINUS)",
  "BACK button": "Bouton RETOUR (BACK)",
  "GO button's ground": "Masse du bouton GO",
  "PLUS button's ground": "Masse du bouton PLUS",
  "MINUS button's ground": "Masse du bouton MOINS",
  "BACK button's ground": "Masse du bouton RETOUR",
  "Buzzer, through the resistor": "Buzzer, par la résistance",
  "Buzzer's ground": "Masse du buzzer",
  "Ground for all the parts": "Masse de toutes les pièces",
  "Some rails are cut in the middle. This joins the two halves.":
    "Certains rails sont coupés au milieu. Ce fil relie les deux moitiés.",

  "step.connect": "4. Installez, mettez à jour ou sauvegardez",
  howToConnect:
    "Branchez la carte, et appuyez sur Connecter. Choisissez son port, dont le nom contient souvent USB, CP210x ou CH340. Connecter ne modifie rien : la page regarde seulement ce qu'il y a sur la carte.",
  noSerial:
    "Ce navigateur n'a pas accès aux ports USB, car il n'a pas Web Serial. Ouvrez cette page sur un ordinateur, dans Chrome, Edge, Opera ou le dernier Firefox.",
  notSecure:
    "Un navigateur n'a accès aux ports USB que depuis une adresse qui commence par https://, ou depuis localhost. Ouvrez cette page à une telle adresse.",
  byHand: "Installer sur une carte neuve avec esptool",
  "byHand.how":
    "Cela efface toute la carte, y compris les parties enregistrées. Téléchargez le fichier, puis lancez les deux commandes dans le dossier où il se trouve. Elles demandent Python.",
  otherChoices: "Autres choix",
  stopped: "Le boîtier est à l'arrêt tant qu'il est connecté. Déconnecter le relance.",
  downloads:
    "Téléchargé pendant cette visite. Cliquez sur un fichier si votre navigateur ne l'a pas enregistré :",

  "button.connect": "Connecter",
  "button.install": "Installer pour {board}, en français",
  "button.add-program": "Installer pour {board}, en français",
  "button.update": "Mettre à jour vers {version}",
  "button.back-up": "Sauvegarder",
  "button.restore": "Restaurer",
  "button.disconnect": "Déconnecter",
  "button.rewire": "Mettre à jour, et passer au câblage {board}",
  "button.erase": "Tout effacer, et installer pour {board}, en français",

  looking: "Examen de la carte…",
  pressGo: "Pas encore de réponse. Si le boîtier est en veille, appuyez sur GO. La recherche continue…",
  "found.box":
    "Ce boîtier a Table Timer {theirs}. Son câblage est : {board}. Une mise à jour garde ses parties, son câblage et sa langue.",
  "found.brokenBox":
    "Ce boîtier a Table Timer, mais le programme est abîmé. Une mise à jour le répare, et garde les parties.",
  "found.micropython":
    "Cet {chip} a {interpreter}, mais pas Table Timer. L'installation garde ses autres fichiers.",
  "found.tooOld":
    "Cet {chip} a {interpreter}, mais Table Timer demande MicroPython {oldest} ou plus récent. Sauvegardez les parties, s'il y en a. Ensuite, effacez et installez, sous Autres choix.",
  "found.damaged":
    "Les fichiers de cet {chip} sont abîmés, et MicroPython ne peut pas les ouvrir. Vous pouvez l'effacer et réinstaller, sous Autres choix.",
  "found.silent":
    "Cet {chip} contient des fichiers, peut-être des parties, mais il ne répond pas. Si le boîtier est en veille, appuyez sur GO. Sinon, appuyez sur son bouton RESET ou EN. Puis reconnectez-le.",
  "found.otherProgram":
    "Cet {chip} contient un autre programme, et pas Table Timer. L'installation efface ce programme.",
  "found.blank": "Cet {chip} est vierge, et prêt pour Table Timer.",
  reading: "Lecture des parties…",
  copying: "Copie et vérification du programme. Laissez le câble branché…",
  erasing: "Effacement, écriture et vérification. Cela peut prendre deux minutes. Laissez le câble branché…",
  restoring: "Copie et vérification des parties. Laissez le câble branché…",
  updated:
    "Le boîtier a Table Timer {version}, et redémarre. Il garde ses parties, son câblage et sa langue.",
  rewired: "Le boîtier a Table Timer {version} avec le câblage choisi, et redémarre. Il garde ses parties.",
  installed:
    "Table Timer {version} est installé, et l'écran devrait afficher son nom. S'il reste noir, appuyez sur le bouton RESET ou EN de la carte, et vérifiez le câblage.",
  installedOverSaves:
    "Table Timer {version} est installé. Pour retrouver vos parties, reconnectez le boîtier, et restaurez le fichier téléchargé.",
  backedUp: "La sauvegarde est téléchargée. Elle contient : {games}.",
  noSaves: "Il n'y a aucune partie à sauvegarder.",
  restored: "La sauvegarde est restaurée, et le boîtier redémarre.",
  disconnected: "Déconnecté. La carte redémarre.",

  cancel: "Annuler",
  goOn: "Continuer",
  useIt: "Utiliser ce câblage",
  removeThem: "Retirer et mettre à jour",
  eraseIt: "Effacer et installer",
  restoreIt: "Restaurer ces parties",
  askOwnGames:
    "Cette mise à jour retirerait vos propres jeux : {games}. Leurs parties restent sur le boîtier. Pour garder ces jeux, annulez, et faites la mise à jour avec cette commande : tabletimer flash --games all,DOSSIER",
  askOlder:
    "Le boîtier a la version {theirs}. Cette page a la version {version}, plus ancienne, qui risque de ne pas ouvrir ses parties.",
  askUnknownWiring:
    "Le câblage du boîtier est illisible. Vous avez choisi celui-ci à l'étape 1 : {board}. Avec un mauvais câblage, le boîtier ne fonctionne pas.",
  askRewire:
    "Le câblage actuel du boîtier est : {old}. Vous avez choisi celui-ci à l'étape 1 : {board}. Ne le changez que si le boîtier est construit ainsi.",
  askBoot:
    "Le fichier boot.py de la carte échoue ou ne se termine pas, et Table Timer risque de ne jamais démarrer. Il sera gardé sous le nom {name}.",
  askMain:
    "La carte a un fichier main.py qui n'est pas celui de Table Timer. Il sera remplacé, et gardé sous le nom {name}.",
  askErase: "Cela efface toute la carte, et installe Table Timer pour : {board}.",
  askEraseSaves:
    "Cela efface toute la carte, et installe Table Timer pour : {board}. Une sauvegarde des parties est d'abord téléchargée.",
  askEraseUnread:
    "Les fichiers de la carte sont illisibles ici : ses parties, s'il y en a, seront perdues. La commande tabletimer flash pourra peut-être les garder. Cela efface tout, et installe Table Timer pour : {board}.",
  askRestore: "Cette sauvegarde contient : {games}. Aucune partie du boîtier n'est remplacée.",
  askReplace:
    "Cette sauvegarde contient : {games}. Elle remplace ces jeux sur le boîtier, avec leurs parties précédentes : {replaced}. Une sauvegarde du boîtier est d'abord téléchargée.",

  noPort:
    "Aucun port n'a été choisi. Si la carte n'est pas dans la liste, appuyez sur GO au cas où le boîtier serait en veille, et essayez un autre câble. Certains ordinateurs ont besoin du pilote CP210x ou CH340.",
  busy: "Le port ne s'ouvre pas. Fermez tout autre programme ou onglet qui l'utilise. Sous Linux, votre utilisateur doit être dans le groupe du port, en général dialout.",
  noAnswer:
    "La carte ne répond pas. Si le boîtier est en veille, appuyez sur GO. Si la carte est neuve, maintenez son bouton BOOT en la branchant. Puis reconnectez-la.",
  lost: "La connexion est perdue. Un boîtier garde son ancien programme ou le nouveau. Vérifiez le câble, reconnectez, et recommencez. Si la carte est neuve, maintenez son bouton BOOT en la branchant.",
  unplugged:
    "La carte a été débranchée. Si elle est sur batterie, appuyez sur son bouton RESET pour la relancer.",
  garbled:
    "La réponse de la carte est brouillée. Essayez un autre câble. Si la carte a servi à un autre programme, utilisez la commande tabletimer flash, qui sait l'arrêter.",
  refused: "La carte signale une erreur : {cause}",
  full: "La mémoire de la carte est pleine. Retirez-en quelques fichiers à vous, et recommencez.",
  arrivedDamaged:
    "{path} est arrivé abîmé, et n'a pas été utilisé. Essayez un autre câble, et reconnectez la carte.",
  installFailed:
    "L'installation n'a pas abouti ({cause}). Essayez un autre câble, reconnectez, et réinstallez.",
  wrongChip:
    "Cette carte a un {found}, mais celle choisie à l'étape 1 a un {wanted}. Choisissez-y une autre carte.",
  unknownChip: "Table Timer ne fonctionne pas sur cette carte : {machine}.",
  missingPins:
    "Le MicroPython de cette carte n'a pas GPIO {pins}, dont le câblage a besoin. Effacez et installez, sous Autres choix.",
  offline:
    "Un fichier n'a pas pu être téléchargé, et rien n'a été modifié. Vérifiez votre réseau, et recommencez.",
  noRoom: "Ces parties ne tiennent pas dans la mémoire de la carte. Rien n'a été modifié.",
  updateFirst:
    "Le programme du boîtier ne peut pas ouvrir cette sauvegarde. Mettez d'abord le boîtier à jour. Rien n'a été modifié.",
  unexpected: "Une erreur s'est produite dans cette page : {cause}",
  "refusal.notBackup": "Ce fichier n'est pas une sauvegarde de Table Timer. Rien n'a été modifié.",
  "refusal.cutShort": "Ce fichier est incomplet. Rien n'a été modifié.",
  "refusal.damaged": "Ce fichier est abîmé. Rien n'a été modifié.",
  "refusal.newer": "Cette sauvegarde vient d'une version plus récente que {version}. Rien n'a été modifié.",
  "refusal.tooBig":
    "Ce fichier fait plus de 4 Mo une fois décompressé, ce qui est trop pour une sauvegarde. Rien n'a été modifié.",
  "refusal.outside": "Ce fichier contient un nom hors de saves/ : {path}. Rien n'a été modifié.",
};

// A line must not break before these marks.
export const FRENCH = Object.fromEntries(
  Object.entries(TYPED).map(([key, text]) => [key, text.replace(/ ([:?])/g, "\u00a0$1")]),
);
