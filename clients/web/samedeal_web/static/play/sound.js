/** A few short tones, made on the spot. */

import { preferences } from "../shell/preferences.js";

/** Each is its pitches in hertz, played one after another, and the length of one in seconds. */
const SOUNDS = {
  move: { pitches: [220], length: 0.05 },
  score: { pitches: [660], length: 0.09 },
  refusal: { pitches: [140], length: 0.12 },
  tick: { pitches: [440], length: 0.1 },
  start: { pitches: [880], length: 0.25 },
  warning: { pitches: [520, 390], length: 0.14 },
  win: { pitches: [523, 659, 784, 1047], length: 0.16 },
};

/** @type {AudioContext | undefined} */
let context;

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!preferences.sound || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
  const { pitches, length } = SOUNDS[name];
  for (const [index, frequency] of pitches.entries()) {
    const start = context.currentTime + index * length * 0.8;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0.09, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length * 1.5);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + length * 1.5);
  }
}
