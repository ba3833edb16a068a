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

/**
 * Safari starts sound only during a gesture, and stops it again when the phone is locked. A
 * countdown is no gesture, so the taps that lead to it are used, on whichever page they fall.
 */
export function unlockSoundOnGestures() {
  for (const type of ["pointerup", "touchend", "click", "keydown"]) {
    addEventListener(type, unlock, { capture: true, passive: true });
  }
}

function unlock() {
  if (!preferences.sound || !window.AudioContext) return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
}

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  // Tones given to a stopped context would all sound together when it starts.
  if (!preferences.sound || context?.state !== "running") return;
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
