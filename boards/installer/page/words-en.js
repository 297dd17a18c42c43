export const ENGLISH = {
  title: "Install or update Table Timer",
  toTimer: "← Back to the timer",
  about:
    "Table Timer is a timer and score keeper for table games. This page helps you to build the box, and puts the program on it through a USB cable. It has not been tried on a physical board yet.",
  haveABox: "Do you have a box already? Go straight to updating it, or to backing up its games.",
  release: "Table Timer {version}",
  licences: "Licences",

  "step.choose": "1. Choose your board and language",
  board: "Board",
  language: "Language",

  "step.parts": "2. Get the parts",
  "part.esp32-devkit":
    "An ESP32 DevKitC or DOIT DevKit, with an ESP32-WROOM module and its pins already soldered.",
  "part.esp32-c3-supermini":
    "An ESP32-C3 SuperMini. Its pins are often sold loose, and must then be soldered.",
  "part.heltec-wifi-kit-32-v3":
    "A Heltec WiFi Kit 32 V3, which has its own display. Its pins may need soldering.",
  "part.lolin-d32":
    "A Lolin D32, which has a socket and a charger for the cell. Its pins may need soldering.",
  "part.cable": "A USB cable that carries data. Many cables can only charge.",
  "part.ssd1306": 'A 0.96" OLED display (SSD1306, 128x64), set to I2C. That kind has four pins.',
  "part.sh1106": 'A 1.3" OLED display (SH1106, 128x64), set to I2C. That kind has four pins.',
  "part.ssd1309":
    'A 2.42" OLED display (SSD1309, 128x64), set to I2C. Many are sold set to SPI, so check before you buy.',
  "part.buttons": "Four push buttons of 12 mm. Use the biggest cap, or a red one, for GO.",
  "part.buzzer": "A passive piezo buzzer. Do not buy an active buzzer, because it can play only one note.",
  "part.resistor": "A 220 Ω resistor. Its first three bands are red, red and brown.",
  "part.breadboard":
    "A breadboard with 830 holes, {toPins} male-to-female jumper wires and {others} male-to-male ones.",
  "part.wires": "A breadboard, and jumper wires to join the parts.",
  "part.cell":
    "If you want a battery: one 3.7 V LiPo cell of at least 500 mAh, with its own protection circuit and a plug that fits the board's socket.",

  "step.wire": "3. Wire them",
  wiring:
    "Unplug the USB cable while you wire. Follow the labels on your own parts, because their pins may be in another order. On a button with four legs, use two that are diagonally opposite.",
  displayWarning: "Read the labels on the display. It is destroyed if its GND and VCC are swapped.",
  "battery.socket": "The cell plugs into the board's battery socket. Never wire it to a pin.",
  "battery.polarity":
    "Check the plug's polarity first. Cells with the same plug are sold wired both ways round. The red wire must meet the + on the board. The wrong way destroys the charger, and can start a fire.",
  "battery.protection":
    "Use only a cell with its own protection circuit. The board would run an unprotected cell down until charging it is dangerous.",
  "battery.care":
    "Keep the cell away from screws and pins, and do not leave it charging when nobody is there.",
  "picture.breadboard": "The parts and the numbered wires on a breadboard",
  "picture.wiring": "The circuit",
  holes:
    "Each hole has a name: j19 is in row j and column 19. The blue rail is the long line of holes beside the blue line. The colours only help you to follow the picture. Any pin marked GND will do, but not the one marked CMD, which looks similar.",
  sameCircuit: "This is the same circuit as a diagram.",
  "column.part": "Part",
  "column.pin": "Pin",
  "column.legs": "Holes for its legs",
  "column.wire": "Wire",
  "column.colour": "Colour",
  "column.from": "From",
  "column.to": "To",
  "column.purpose": "What it is for",
  pinAnd: "GPIO {pin} and {other}",
  legIn: "{label} in {hole}",
  buzzerLegs: "+ in {plus}, the other leg in {other}",
  resistor: "Resistor",
  boardPin: "Board pin {pin}",
  rail: "blue rail, near {column}",

  "step.connect": "4. Install, update or back up",
  howToConnect:
    "Plug the board in, and press Connect. Choose its port, whose name often has USB, CP210x or CH340 in it. Connect changes nothing: it only finds out what is on the board.",
  noSerial:
    "This browser can't reach a USB port, because it does not have Web Serial. Open this page on a computer, in Chrome, Edge, Opera or the newest Firefox.",
  notSecure:
    "A browser can reach a USB port only from an address that starts with https://, or from localhost. Open this page at such an address.",
  byHand: "Install on a new board with esptool",
  "byHand.how":
    "This erases the whole board, including saved games. Download the file, and run the two commands in the folder where you saved it. They need Python.",
  otherChoices: "Other choices",
  stopped: "The box is stopped while it is connected. Disconnect starts it again.",
  downloads: "Downloaded in this visit. Click a file if your browser did not save it:",

  "button.connect": "Connect",
  "button.install": "Install for {board}, in {language}",
  "button.add-program": "Install for {board}, in {language}",
  "button.update": "Update to {version}",
  "button.back-up": "Back up",
  "button.restore": "Restore",
  "button.disconnect": "Disconnect",
  "button.rewire": "Update, and change the wiring to {board}",
  "button.erase": "Erase everything, and install for {board}, in {language}",

  looking: "Looking at the board…",
  pressGo: "No answer yet. If the box is asleep, press GO. Still looking…",
  "found.box":
    "This box has Table Timer {theirs}. Its wiring is: {board}. An update keeps its saved games, its wiring and its language.",
  "found.brokenBox":
    "This box has Table Timer, but the program is damaged. An update mends it, and keeps the saved games.",
  "found.micropython": "This {chip} has {interpreter}, but no Table Timer. Installing keeps its other files.",
  "found.tooOld":
    "This {chip} has {interpreter}, but Table Timer needs MicroPython {oldest} or later. Back up any saved games. Then erase and install, under Other choices.",
  "found.damaged":
    "The files on this {chip} are damaged, and MicroPython can't open them. You can erase it and install again, under Other choices.",
  "found.silent":
    "This {chip} has files, which may be saved games, but it does not answer. If the box is asleep, press GO. If not, press its RESET or EN button. Then connect again.",
  "found.otherProgram":
    "This {chip} has another program, and no Table Timer. Installing erases that program.",
  "found.blank": "This {chip} is blank, and ready for Table Timer.",
  reading: "Reading the saved games…",
  copying: "Copying and checking the program. Keep the cable plugged in…",
  erasing: "Erasing, writing and checking. This can take two minutes. Keep the cable plugged in…",
  restoring: "Copying and checking the saved games. Keep the cable plugged in…",
  updated:
    "The box has Table Timer {version}, and is restarting. Its saved games, wiring and language are kept.",
  rewired:
    "The box has Table Timer {version} with the wiring that you chose, and is restarting. Its saved games are kept.",
  installed:
    "Table Timer {version} is installed, and the display should show its name. If it stays dark, press the board's RESET or EN button, and check the wiring.",
  installedOverSaves:
    "Table Timer {version} is installed. To get your games back, connect again, and restore the file that was downloaded.",
  backedUp: "The backup is downloaded. It holds: {games}.",
  noSaves: "There are no saved games to back up.",
  restored: "The backup is restored, and the box is restarting.",
  disconnected: "Disconnected. The board is restarting.",

  cancel: "Cancel",
  goOn: "Go on",
  useIt: "Use this wiring",
  removeThem: "Remove and update",
  eraseIt: "Erase and install",
  restoreIt: "Restore these games",
  askOwnGames:
    "This update would remove games of your own: {games}. Their saves stay on the box. To keep the games, cancel, and update with this command: tabletimer flash --games all,FOLDER",
  askOlder:
    "The box has release {theirs}. This page has the older {version}, which may not open its saved games.",
  askUnknownWiring:
    "The box's wiring can't be read. You have chosen this one in step 1: {board}. With the wrong wiring, the box does not work.",
  askRewire:
    "The box's wiring is now: {old}. You have chosen this one in step 1: {board}. Change it only if the box is built that way.",
  askBoot:
    "The board's boot.py fails or never ends, so Table Timer might never start. It will be kept as {name}.",
  askMain: "The board has a main.py that is not Table Timer's. It will be replaced, and kept as {name}.",
  askErase: "This erases everything on the board, and installs Table Timer for: {board}.",
  askEraseSaves:
    "This erases everything on the board, and installs Table Timer for: {board}. A backup of the saved games is downloaded first.",
  askEraseUnread:
    "The board's files can't be read here, so any saved games will be lost. The command tabletimer flash may be able to keep them. This erases everything, and installs Table Timer for: {board}.",
  askRestore: "This backup holds: {games}. No game on the box is replaced.",
  askReplace:
    "This backup holds: {games}. It replaces these on the box, with their earlier games: {replaced}. A backup of the box is downloaded first.",

  noPort:
    "No port was chosen. If the board is not in the list, press GO in case the box is asleep, and try another cable. Some computers need the CP210x or CH340 driver.",
  busy: "The port can't be opened. Close any other program or tab that uses it. On Linux, your user must be in the port's group, which is usually dialout.",
  noAnswer:
    "The board does not answer. If the box is asleep, press GO. If the board is new, hold its BOOT button while you plug it in. Then connect again.",
  lost: "The connection was lost. A box still has its old program or the new one. Check the cable, connect, and try again. If the board is new, hold its BOOT button while you plug it in.",
  unplugged: "The board was unplugged. If it runs on a battery, press its RESET button to start it again.",
  garbled:
    "The board's answer was garbled. Try another cable. If the board ran another program before, use the command tabletimer flash, which can stop that program.",
  refused: "The board reported an error: {cause}",
  full: "The board's flash is full. Remove some files of your own from it, and try again.",
  arrivedDamaged: "{path} arrived damaged, and was not used. Try another cable, and connect again.",
  installFailed: "The installation did not finish ({cause}). Try another cable, connect, and install again.",
  wrongChip:
    "This board has an {found}, but the board that you chose in step 1 has an {wanted}. Choose another one there.",
  unknownChip: "Table Timer does not run on this board: {machine}.",
  missingPins:
    "The MicroPython on this board lacks GPIO {pins}, which the wiring needs. Erase and install, under Other choices.",
  offline: "A file could not be fetched, so nothing was changed. Check your network, and try again.",
  noRoom: "These saves don't fit in the board's flash. Nothing was changed.",
  updateFirst: "The program on the box can't open this backup. Update the box first. Nothing was changed.",
  unexpected: "Something went wrong in this page: {cause}",
  "refusal.notBackup": "This file is not a Table Timer backup. Nothing was changed.",
  "refusal.cutShort": "This file is cut short. Nothing was changed.",
  "refusal.damaged": "This file is damaged. Nothing was changed.",
  "refusal.newer": "This backup is from a newer release than {version}. Nothing was changed.",
  "refusal.tooBig":
    "This file unpacks to more than 4 MB, which is too much for a backup. Nothing was changed.",
  "refusal.outside": "This file has a name outside saves/: {path}. Nothing was changed.",
};
