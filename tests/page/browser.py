"""Chromium on the page, with the network off and a profile that outlasts a restart."""

import base64

from tests.desk.conftest import THRIFTY
from tests.desk.player import LAPTOP, Player

# These two rely on the layout that storage.js promises to keep.
_OPEN = "const db = await new Promise((got) => { indexedDB.open('pbem').onsuccess = (e) => got(e.target.result) });"  # noqa: E501
_READ = f"""async (game) => {{ {_OPEN}
  const files = db.transaction("files").objectStore("files"), range = IDBKeyRange.bound([game], [game, []]);
  const [keys, all] = await Promise.all([files.getAllKeys(range), files.getAll(range)].map(
    (request) => new Promise((got) => {{ request.onsuccess = () => got(request.result) }})));
  db.close();
  return keys.map(([, path], index) => [path, all[index].toBase64()]);
}}"""  # noqa: E501
_WRITE = f"""async ([game, files, isSolo]) => {{ {_OPEN}
  const writing = db.transaction(["files", "games"], "readwrite");
  for (const [path, text] of files) writing.objectStore("files").put(Uint8Array.fromBase64(text), [game, path]);
  writing.objectStore("games").put({{ stamp: "put here", isSolo }}, game);
  await new Promise((done) => {{ writing.oncomplete = done }});
  db.close();
}}"""  # noqa: E501


class Browser:
    PATIENCE = 60_000
    also_allowed = "blob:"

    def __init__(self, playwright, program, profile, address, how):
        self.address, self.faults, self.context = address, [], None
        how = {"offline": address.startswith("file:"), "viewport": LAPTOP, **how}
        self._launch = lambda: playwright.chromium.launch_persistent_context(
            profile, executable_path=program, args=THRIFTY, **how
        )
        self.restart()

    def restart(self):
        self.quit()
        self.context = self._launch()
        self.context.set_default_timeout(self.PATIENCE)
        self.context.on("weberror", lambda error: self.faults.append(error.error.stack))
        self.context.on("console", self._heard)
        self.context.on("request", self._asked)

    def quit(self):
        if self.context:
            self.context.close()

    def tab(self, game="", *, wait=True):
        player = PagePlayer(self.context.new_page())
        player.page.goto(f"{self.address}#{game}")
        if wait:
            player.page.wait_for_selector("#loading[hidden]", state="attached")
            player.wait()
        return player

    def _heard(self, said):
        if "Security Policy" in said.text or "Traceback" in said.text:
            self.faults.append(said.text)

    def _asked(self, request):
        if not request.url.startswith(
            (self.address.rpartition("/")[0], "blob:", "data:", self.also_allowed)
        ):
            self.faults.append(request.url)


class PagePlayer(Player):
    @property
    def game(self):
        return self.page.url.partition("#")[2]

    @property
    def notices(self):
        return self.page.locator("#notices")

    def stored(self, game=None):
        found = self.page.evaluate(_READ, game or self.game)
        return {path: base64.b64decode(text) for path, text in found}

    def store(self, folder):
        files = [
            (file.relative_to(folder).as_posix(), base64.b64encode(file.read_bytes()).decode())
            for file in folder.glob("**/*")
            if file.is_file()
        ]
        self.page.evaluate(_WRITE, [folder.name, files, (folder / "host").exists()])

    def letter(self):
        """The file that is to be sent next."""
        return self.save("Save the file", self.page.locator(".outgoing").last)
