// Plays what the buzzer's pin does.

const LOUDEST = 0.25;
const HALF_DUTY = 32768;

/** @type {AudioContext | undefined} */
let context;
/** @type {{ oscillator: OscillatorNode, gain: GainNode } | undefined} */
let voice;

/** A browser lets sound start only from a gesture, and may stop it whenever the page is hidden. */
export function allowSound() {
  // Or an iPhone's silent switch would mute the alarm.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  if (!window.AudioContext) return;
  if (!context || context.state === "closed") [context, voice] = [new AudioContext(), undefined];
  resumeSound();
}

export function resumeSound() {
  if (context && context.state !== "running") context.resume().catch(() => {}); // the next gesture tries again
}

/** @param {View["tone"]} tone */
export function sound([hz, duty]) {
  if (!hz || !context) {
    voice?.oscillator.stop();
    voice?.gain.disconnect();
    voice = undefined;
    return;
  }
  if (!voice) {
    voice = { oscillator: new OscillatorNode(context, { type: "square" }), gain: new GainNode(context) };
    voice.oscillator.connect(voice.gain).connect(context.destination);
    voice.oscillator.start();
  }
  voice.oscillator.frequency.value = hz;
  voice.gain.gain.value = LOUDEST * Math.sqrt(duty / HALF_DUTY);
}
