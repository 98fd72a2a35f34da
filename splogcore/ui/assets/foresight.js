// Maps that are at hand before the server answers a toggle: those seen, and those fetched while idle.

import { home } from "./map.js";
import { tab } from "./study.js";

const IDLE_MS = 250;
const BUDGET_MS = 3000; // of the server's time, for the neighbours of one recipe
const MOST_KEPT = 60;

const seen = new Map(); // by recipe
const fetched = new Map(); // by the way from one recipe to another, on which a mirror depends
let [base, wanted, spent, isFetching] = ["", [], new Map(), false];

const keyOf = (recipe) => Object.values(recipe).join();

function keep(maps, key, data) {
  maps.set(key, data);
  if (maps.size > MOST_KEPT) maps.delete(maps.keys().next().value);
}

home.onScene = (data) => {
  if (data.foresight?.base !== base) {
    base = data.foresight?.base;
    for (const maps of [seen, fetched, spent]) maps.clear();
  }
  if (data.foresight?.isWhole) keep(seen, keyOf(data.foresight.recipe), data);
  foresee(wanted);
};
if (home.view?.given) home.onScene(home.view.given); // the map came before this script

// The recipe on the screen, and the one that this click leads to.
function wayTo(name, value) {
  const recipe = home.view?.given?.foresight?.recipe;
  return recipe && name in recipe ? [keyOf(recipe), keyOf({ ...recipe, [name]: value })] : [];
}

const sceneFor = ([from, to]) => to && (seen.get(to) ?? fetched.get(`${from} ${to}`));

/** Shows the map that a click leads to, and says whether it was at hand. */
export function showAhead(name, value, click) {
  const { view } = home;
  // After a click whose map is still to come, the screen is no guide to the recipe.
  const isCurrent = view?.given?.foresight?.heard === click - 1;
  const scene = isCurrent && sceneFor(wayTo(name, value));
  if (!scene) return false;
  const { selected, hidden, screen } = view.given;
  const foresight = { ...scene.foresight, heard: click };
  view.update({ ...scene, selected, hidden, screen, foresight, texts: null, marks: {}, isAhead: true }, view.send);
  return true;
}

/** Fetches the maps for these clicks, in order, for as long as that is cheap. */
export async function foresee(clicks) {
  wanted = clicks;
  if (isFetching) return;
  isFetching = true;
  await new Promise((done) => setTimeout(done, IDLE_MS));
  while (wanted.length && home.view?.given?.foresight?.mayFetch && !home.view.given.isAhead) {
    const [name, value] = wanted.shift();
    const [way, began, own] = [wayTo(name, value), performance.now(), base];
    if (!way.length || sceneFor(way) || spent.get(way[0]) > BUDGET_MS) continue;
    const body = JSON.stringify({ tab: tab(), step: name, option: value });
    const answer = await fetch(new URL("tab", import.meta.url), { method: "POST", body }).then((r) => r.json()).catch(() => ({}));
    spent.set(way[0], (spent.get(way[0]) ?? 0) + performance.now() - began);
    if (answer.isBusy) break;
    const { foresight } = answer;
    if (foresight?.base === own && own === base && keyOf(foresight.recipe) === way[1]) keep(fetched, way.join(" "), answer);
  }
  isFetching = false;
}
