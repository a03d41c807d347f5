// Hides the games that a search leaves out. The search is kept in the address, to be linked to.

const form = document.getElementById("search");
const fields = ["scenario", "player", "result"].map((name) => form.elements[name]);
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const games = [...document.querySelectorAll(".games > li")].map((row) => ({
  row,
  players: [...row.querySelectorAll("[data-names]")].map(({ dataset }) => ({
    ...dataset,
    names: folded(dataset.names),
  })),
}));

function matches({ row, players }, scenario, name, result) {
  const named = players.filter(({ names }) => names.includes(name));
  if ((scenario && row.dataset.scenario !== scenario) || !named.length) return false;
  if (result.startsWith("won:"))
    return players.some((each) => `${each.result}:${each.side}` === result);
  return !result || named.some((each) => each.result === result);
}

function search() {
  const [scenario, player, result] = fields.map((field) => field.value);
  const name = folded(player).trim().replace(/\s+/g, " ");
  for (const game of games) game.row.hidden = !matches(game, scenario, name, result);
  const found = games.filter((game) => !game.row.hidden).length;
  form.querySelector("output").value = found ? `${found} of ${games.length}` : "No game matches";
}

function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  for (const field of fields) field.value = asked.get(field.name) ?? "";
  search();
}

form.addEventListener("input", () => {
  search();
  const asked = fields.filter((field) => field.value).map((field) => [field.name, field.value]);
  history.replaceState(null, "", `#${new URLSearchParams(asked)}`);
});
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", followAddress);
form.hidden = false;
followAddress();
