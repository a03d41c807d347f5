// @ts-check
// The desk as `pbem desk` and `pbem play` serve it. A relative path carries the address's token.

import { openDesk } from "./main.js";

openDesk({
  async send(name, values) {
    try {
      const response = await fetch(`calls/${name}`, {
        method: "POST",
        body: JSON.stringify(values),
      });
      return response.ok
        ? await response.json()
        : { error: await response.text(), kind: "refusal" };
    } catch {
      return {
        error: "pbem is no longer running. Start it again, and use the page that it opens.",
      };
    }
  },
});
