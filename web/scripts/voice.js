// Reading aloud. Only the device's own voices are used: the others send the text to their maker.

const synthesis = window.speechSynthesis;

function voice() {
  const local = (synthesis?.getVoices() ?? []).filter((each) => each.localService && each.lang.startsWith("en"));
  return local.find((each) => each.default) ?? local.find((each) => each.lang === navigator.language) ?? local[0];
}

/** Call `ready` once there is a voice. Some browsers list theirs only after a moment. */
export function whenVoiced(ready) {
  if (voice()) ready();
  else synthesis?.addEventListener("voiceschanged", () => voice() && ready());
}

export function hush() {
  synthesis?.cancel();
}

export function speak(text) {
  hush();
  if (voice()) synthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice: voice(), rate: 0.95 }));
}

addEventListener("pagehide", hush);
