// @ts-check
// The primitives of primitives.py for a browser. in_browser.py calls them.

import { chacha20poly1305 } from "@noble/ciphers/chacha.js";
import { ed25519 } from "@noble/curves/ed25519.js";

export { decrypt, encrypt, isRecipient, newIdentity, recipientOf } from "./age.js";

/** @param {Uint8Array} seed */
export const publicKey = (seed) => ed25519.getPublicKey(seed);

/** @param {Uint8Array} seed @param {Uint8Array} message */
export const sign = (seed, message) => ed25519.sign(message, seed);

/** @param {Uint8Array} key @param {Uint8Array} message @param {Uint8Array} signature */
export function verify(key, message, signature) {
  try {
    // By RFC 8032, as natively. The library's default accepts more.
    return ed25519.verify(signature, message, key, { zip215: false });
  } catch {
    return false;
  }
}

/** @param {Uint8Array} key @param {Uint8Array} nonce @param {Uint8Array} plain */
export const lock = (key, nonce, plain) => chacha20poly1305(key, nonce).encrypt(plain);

/** @param {Uint8Array} key @param {Uint8Array} nonce @param {Uint8Array} box */
export function unlock(key, nonce, box) {
  try {
    return chacha20poly1305(key, nonce).decrypt(box);
  } catch {
    return undefined;
  }
}
