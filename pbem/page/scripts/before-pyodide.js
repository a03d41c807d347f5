// @ts-check
// Pyodide refuses a worker that can load other scripts, and a file cannot start any other kind.

Object.defineProperty(self, "importScripts", { value: undefined });
