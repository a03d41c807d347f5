// Requests to pbem. Paths are relative, so each carries the token that is in the page's address.

export class Refusal extends Error {
  constructor(text, status) {
    super(text);
    this.status = status;
  }
}

async function request(method, path, body) {
  let response;
  try {
    const isData = body !== undefined && !(body instanceof Blob);
    response = await fetch(path, { method, body: isData ? JSON.stringify(body) : body });
  } catch {
    throw new Refusal("pbem is no longer running. Start it again, and use the page that it opens.");
  }
  if (!response.ok) throw new Refusal(await response.text(), response.status);
  return response;
}

export const get = async (path) => (await request("GET", path)).json();
export const put = async (path, body) => (await request("PUT", path, body)).json();
export const post = async (path, body) => (await request("POST", path, body)).json();
export const getText = async (path) => (await request("GET", path)).text();

/** Only for what pbem's own templates have rendered, and so escaped. */
export const parseRendered = (markup) => new DOMParser().parseFromString(markup, "text/html");
