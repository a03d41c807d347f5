// @ts-check
// Files into and out of the page. Calls carry their bytes as base64.

const LARGEST_MEGABYTES = 32;
const MILLISECONDS_TO_SAVE = 60_000;

/** @param {Blob} file @returns {Promise<string>} */
export function toBase64(file) {
  return new Promise((resolve, reject) => {
    if (file.size > LARGEST_MEGABYTES * 2 ** 20)
      return reject(new Error(`It is over ${LARGEST_MEGABYTES} MB. Give the pbem file alone.`));
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error("It cannot be read. If it is a folder, zip it first."));
    reader.readAsDataURL(new Blob([file]));
  });
}

/** @param {string} text */
export function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < letters.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes;
}

/** @param {string} name @param {BlobPart} content */
export function save(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), MILLISECONDS_TO_SAVE);
}

/** @param {{name: string, content: string}} file As a call gives it. */
export const saveReply = ({ name, content }) => save(name, fromBase64(content));

/**
 * What opens the device's share sheet with a letter, or null where there is none.
 * @param {{name: string, text: string}} letter
 */
export function sharing({ name, text }) {
  // Browsers share only the kinds of file that they know. A host goes by what a file holds.
  const data = { title: name, files: [new File([text], `${name}.txt`, { type: "text/plain" })] };
  if (!navigator.canShare?.(data)) return null;
  return () =>
    navigator.share(data).catch((error) => {
      if (error.name !== "AbortError") throw new Error("It could not be shared. Save it instead.");
    });
}
