// The count-in and the jingles, made on the spot. They are scheduled ahead, on the audio clock.

import { language } from "./i18n.js";
import { browserChoices, role, table } from "./table.js";

const JINGLES = {
  hit: [523, 659, 784, 1047],
  miss: [294, 220],
  replay: [440, 440],
  stopped: [196],
  your_turn: [784, 1047],
  game_over: [523, 523, 659, 784, 659, 784, 1047, 1047],
};

let audio = null;
let countIn = [];

// A real board has its own sounds, but a phone that is a seat beats time for its player.
export const soundIsOn = () => browserChoices.sound ?? (typeof role() === "number" || (table.hello.pads && role() === "table"));

// Browsers keep a page silent until it has been touched.
for (const type of ["pointerdown", "pointerup", "keydown"]) {
  addEventListener(type, () => {
    if (!navigator.userActivation || navigator.userActivation.hasBeenActive) {
      // Otherwise an iPhone's silent switch mutes the count-in.
      if (navigator.audioSession) navigator.audioSession.type = "playback";
      audio ??= new AudioContext({ latencyHint: "interactive" });
      audio.resume();
    }
  });
}

function tone(frequency, inMs, ms, loudness = 1) {
  if (audio?.state !== "running" || !soundIsOn() || inMs < -20) return null;
  const start = audio.currentTime + Math.max(0, inMs / 1000 - (audio.outputLatency || 0));
  const peak = loudness * 0.1 * table.view.options.volume;
  const oscillator = new OscillatorNode(audio, { type: "triangle", frequency });
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setTargetAtTime(peak, start, 0.002);
  envelope.gain.setTargetAtTime(0, start + ms / 1000, 0.015);
  oscillator.connect(envelope).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(start + ms / 1000 + 0.1);
  return oscillator;
}

export function soundCountIn(ticksInMs, beatInMs, holdMs) {
  const ticks = ticksInMs.map((inMs) => tone(660, inMs, 45));
  countIn = [...ticks, tone(1320, beatInMs, 70), tone(990, beatInMs, holdMs, 0.45)];
}

export function silenceCountIn() {
  for (const oscillator of countIn) oscillator?.disconnect();
  countIn = [];
}

export function jingle(name, inMs = 80) {
  JINGLES[name].forEach((frequency, i) => tone(frequency, inMs + i * 110, 70, 0.6));
}

// Only with a voice that is on this device: nothing may go out to the internet.
export function callOut(number) {
  const voices = soundIsOn() ? (globalThis.speechSynthesis?.getVoices() ?? []) : [];
  const voice = voices.find((other) => other.localService && other.lang.startsWith(language));
  if (!voice) return;
  const words = new SpeechSynthesisUtterance(String(number));
  Object.assign(words, { voice, rate: 1.3, volume: table.view.options.volume / 4 });
  speechSynthesis.speak(words);
}

globalThis.speechSynthesis?.getVoices(); // the first call only starts loading them
