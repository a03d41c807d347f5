// @ts-check
// age's file format for X25519 keys (c2sp.org/age), framed over the noble libraries' primitives.
// age's own JavaScript library is asynchronous, and a seat encrypts in the middle of a transaction.

import { chacha20poly1305 } from "@noble/ciphers/chacha.js";
import { concatBytes, equalBytes, randomBytes, utf8ToBytes } from "@noble/ciphers/utils.js";
import { x25519 } from "@noble/curves/ed25519.js";
import { hkdf } from "@noble/hashes/hkdf.js";
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { base64nopad, bech32 } from "@scure/base";

const VERSION = "age-encryption.org/v1";
const IDENTITY = "age-secret-key-";
const RECIPIENT = "age";
const KEY_SIZE = 32;
const FILE_KEY_SIZE = 16;
const NONCE_SIZE = 16;
const TAG_SIZE = 16;
const CHUNK_SIZE = 2 ** 16;
const LONGEST_HEADER = 2 ** 16;
const STANZA = /-> ([!-~]+(?: [!-~]+)*)\n((?:[A-Za-z0-9+/]{64}\n)*[A-Za-z0-9+/]{0,63})\n/gy;
const FOOT = /^--- ([A-Za-z0-9+/]{43})\n/;

export const newIdentity = () =>
  bech32.encodeFromBytes(IDENTITY, randomBytes(KEY_SIZE)).toUpperCase();

/** @param {string} recipient */
export const isRecipient = (recipient) => keyIn(recipient, RECIPIENT) !== undefined;

/** @param {string} identity */
export function recipientOf(identity) {
  const secret = keyIn(identity, IDENTITY);
  return secret && bech32.encodeFromBytes(RECIPIENT, x25519.getPublicKey(secret));
}

/** @param {Uint8Array} plain @param {string} recipient */
export function encrypt(plain, recipient) {
  const theirs = required(keyIn(recipient, RECIPIENT));
  const [fileKey, ephemeral, nonce] = [FILE_KEY_SIZE, KEY_SIZE, NONCE_SIZE].map((size) =>
    randomBytes(size),
  );
  const share = x25519.getPublicKey(ephemeral);
  const wrapped = wrapper(x25519.getSharedSecret(ephemeral, theirs), share, theirs).encrypt(
    fileKey,
  );
  const stanza = `-> X25519 ${base64nopad.encode(share)}\n${base64nopad.encode(wrapped)}\n`;
  const header = `${VERSION}\n${stanza}---`;
  return concatBytes(
    utf8ToBytes(`${header} ${base64nopad.encode(headerMac(fileKey, header))}\n`),
    nonce,
    ...chunks(plain, CHUNK_SIZE, fileKey, nonce).map(({ cipher, chunk }) => cipher.encrypt(chunk)),
  );
}

/**
 * Gives undefined if the file is for someone else, and false if it is damaged.
 * @param {Uint8Array} sealed @param {string} identity
 */
export function decrypt(sealed, identity) {
  const secret = required(keyIn(identity, IDENTITY));
  try {
    const { stanzas, header, mac, rest } = readHeader(sealed);
    const fileKey = stanzas.map((stanza) => unwrap(stanza, secret)).find(Boolean);
    if (!fileKey) return undefined;
    required(equalBytes(mac, headerMac(fileKey, header)) && rest.length >= NONCE_SIZE + TAG_SIZE);
    const [nonce, payload] = [rest.subarray(0, NONCE_SIZE), rest.subarray(NONCE_SIZE)];
    const plain = chunks(payload, CHUNK_SIZE + TAG_SIZE, fileKey, nonce).map(({ cipher, chunk }) =>
      cipher.decrypt(chunk),
    );
    // Only an empty file may end in an empty chunk.
    required(plain.length === 1 || plain.at(-1)?.length);
    return concatBytes(...plain);
  } catch {
    return false;
  }
}

/** @param {Uint8Array} sealed */
function readHeader(sealed) {
  const text = new TextDecoder("latin1").decode(sealed.subarray(0, LONGEST_HEADER));
  required(text.startsWith(`${VERSION}\n`));
  const found = [...text.slice(VERSION.length + 1).matchAll(STANZA)];
  const end = found.reduce((length, [whole]) => length + whole.length, VERSION.length + 1);
  const foot = required(found.length > 0 && FOOT.exec(text.slice(end)));
  const stanzas = found.map(([, words, body]) => ({
    words: words.split(" "),
    body: base64nopad.decode(body.replaceAll("\n", "")),
  }));
  required(stanzas.length === 1 || stanzas.every(({ words }) => words[0] !== "scrypt"));
  const [header, mac] = [`${text.slice(0, end)}---`, base64nopad.decode(foot[1])];
  return { stanzas, header, mac, rest: sealed.subarray(end + foot[0].length) };
}

/** @param {{words: string[], body: Uint8Array}} stanza @param {Uint8Array} secret */
function unwrap({ words, body }, secret) {
  if (words[0] !== "X25519") return undefined;
  required(words.length === 2 && body.length === FILE_KEY_SIZE + TAG_SIZE);
  const share = base64nopad.decode(words[1]);
  // This throws on a share of the wrong size, or one that makes the secret all zeros.
  const cipher = wrapper(x25519.getSharedSecret(secret, share), share, x25519.getPublicKey(secret));
  try {
    return cipher.decrypt(body);
  } catch {
    return undefined;
  }
}

/** @param {Uint8Array} shared @param {Uint8Array} share @param {Uint8Array} recipient */
const wrapper = (shared, share, recipient) =>
  chacha20poly1305(
    derive(shared, concatBytes(share, recipient), `${VERSION}/X25519`),
    new Uint8Array(12),
  );

/** @param {Uint8Array} fileKey @param {string} header */
const headerMac = (fileKey, header) =>
  hmac(sha256, derive(fileKey, new Uint8Array(), "header"), utf8ToBytes(header));

/** @param {Uint8Array} key @param {Uint8Array} salt @param {string} label */
const derive = (key, salt, label) => hkdf(sha256, key, salt, utf8ToBytes(label), KEY_SIZE);

/**
 * Each chunk with its own cipher, whose nonce has the chunk's number and whether it is the last.
 * @param {Uint8Array} data @param {number} size @param {Uint8Array} fileKey @param {Uint8Array} salt
 */
function chunks(data, size, fileKey, salt) {
  const key = derive(fileKey, salt, "payload");
  const length = Math.max(1, Math.ceil(data.length / size));
  return Array.from({ length }, (_, number) => {
    const nonce = new DataView(new ArrayBuffer(12));
    nonce.setUint32(7, number);
    nonce.setUint8(11, Number(number === length - 1));
    return {
      cipher: chacha20poly1305(key, new Uint8Array(nonce.buffer)),
      chunk: data.subarray(number * size, (number + 1) * size),
    };
  });
}

/** @param {string} text @param {string} kind */
function keyIn(text, kind) {
  try {
    const { prefix, bytes } = bech32.decodeToBytes(text);
    return prefix === kind && bytes.length === KEY_SIZE ? bytes : undefined;
  } catch {
    return undefined;
  }
}

/** @template T @param {T} value @returns {Exclude<NonNullable<T>, false>} */
function required(value) {
  if (!value) throw new Error("This is not in age's format");
  return /** @type {Exclude<NonNullable<T>, false>} */ (value);
}
