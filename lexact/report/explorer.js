// Searching a strategy and playing it through. Text reaches the page only as text nodes.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const MEANINGS = { b: "wrong", y: "elsewhere", g: "right" };
const MOST_MATCHES = 12;
const MOST_SECRETS = 8;
const DOUBLE_TAP = { milliseconds: 500, pixels: 30 };

const names = data.names.map(([text, typed, tiles], i) => ({ text, typed, tiles, letters: [...(data.letters?.[i] ?? [])], key: searchKey(text) }));
let nodes; // The chosen strategy, its root first. A node has a `guess`, or ends the game with `solved` secrets.
let current;
let painted; // The colours that the reader has given the current guess so far.
let kept = null; // The game that a search has left: its address, and its painted colours.
let lastMatch = null; // The address that a search led to, which is no game of the reader's own.
let lastPlay = null; // The click that played the last move, until the next click.

// The tree

function grow(rows) {
  const path = [];
  const grown = rows.map(([depth, reply, content, weight = 0, label]) => {
    const parent = path[depth - 1];
    const solved = Array.isArray(content) ? content.map((number) => names[number]) : null;
    const turn = data.moves.length + depth + (solved ? 0 : 1);
    const node = { parent, reply, guess: solved ? null : names[content], solved, label, children: [] };
    Object.assign(node, { turn, lastTurn: turn, secrets: solved?.length ?? 0, weight });
    parent?.children.push(node);
    return (path[depth] = node);
  });
  for (const { parent, secrets, weight, lastTurn } of grown.slice(1).reverse()) {
    parent.secrets += secrets;
    parent.weight += weight;
    parent.lastTurn = Math.max(parent.lastTurn, lastTurn);
  }
  return grown;
}

function pathTo(node) {
  const path = [];
  for (let step = node; step; step = step.parent) path.unshift(step);
  return path;
}

function playedMoves() {
  const own = pathTo(current).slice(1).map((step) => [step.parent.guess, replyText(step)]);
  return [...data.moves.map(([guess, reply]) => [names[guess], reply]), ...own];
}

// Pieces of the page

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function button(className, onClick, ...children) {
  const made = element("button", className, ...children);
  made.addEventListener("click", onClick);
  return made;
}

function counted(number, noun, plural = `${noun}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
}

function named(guess) {
  return element("bdi", "", guess.text);
}

function paint(tile, symbol, colour) {
  tile.dataset.colour = colour;
  tile.setAttribute("aria-label", `${symbol} ${MEANINGS[colour]}`);
  return tile;
}

function tile(symbol, colour) {
  const made = paint(element("span", "tile", symbol), symbol, colour);
  made.setAttribute("role", "img");
  return made;
}

function tileRow(tiles) {
  const row = element("span", "tiles", ...tiles);
  row.dir = "auto";
  row.style.setProperty("--tiles", tiles.length);
  return row;
}

function move(guess, reply) {
  if (data.colours) return tileRow(guess.tiles.map((symbol, i) => tile(symbol, reply[i])));
  const answer = reply === null ? [] : [element("bdi", "reply", reply)];
  return element("span", "plain", element("bdi", "guess", guess.text), ...answer);
}

// Without tiles, a reply that wins may look like one that does not.
function replyText({ reply, solved }) {
  if (!solved || data.colours || data.ending === "identify") return reply;
  return data.ending === "equality" ? "✓ the secret" : `${reply} ✓`;
}

function secretsOf({ solved, label }) {
  const listed = solved.slice(0, MOST_SECRETS).flatMap((secret) => [" or ", named(secret)]).slice(1);
  if (solved.length > MOST_SECRETS) listed.push(` or ${solved.length - MOST_SECRETS} more`);
  return label === undefined ? listed : [element("bdi", "", label), " (", ...listed, ")"];
}

// The board

function openMove(guess, entered) {
  if (!data.colours) return move(guess, null);
  painted = guess.tiles.map((_, i) => entered?.[i] ?? data.colours[0]);
  const tiles = guess.tiles.map((symbol, i) => {
    const cycle = () => {
      painted[i] = data.colours[(data.colours.indexOf(painted[i]) + 1) % data.colours.length];
      paint(tiles[i], symbol, painted[i]);
      describe();
    };
    return paint(button("tile", cycle, symbol), symbol, painted[i]);
  });
  return tileRow(tiles);
}

function describe() {
  const { guess, turn, secrets, lastTurn, solved } = current;
  const late = data.cap && turn > data.cap ? ", past the cap" : "";
  const verb = data.ending === "identify" ? "identified" : "solved";
  const left = `${counted(secrets, "candidate")}, ${verb} by guess ${lastTurn} at the latest`;
  const parts = solved
    ? [...secretsOf(current), ` is ${verb} in ${counted(turn, "guess", "guesses")}${late}.`]
    : [`Guess ${turn}${late}: play `, named(guess), `. ${left}.`];
  byId("status").replaceChildren(...parts);
}

function show(node, entered = null) {
  current = node;
  const moves = playedMoves().map(([guess, reply]) => move(guess, reply));
  if (node.guess) moves.push(openMove(node.guess, entered));
  byId("board").replaceChildren(...moves.map((row) => element("li", "", row)));
  byId("tree").replaceChildren(...branches(node));
  byId("tree").scrollTop = 0;
  byId("branches").hidden = !node.guess;
  byId("undo").disabled = byId("restart").disabled = !node.parent;
  if (data.colours) byId("enter").disabled = !node.guess;
  describe();
}

// The control that was clicked may be gone or far away, so the focus goes to the board.
function goTo(node, entered) {
  show(node, entered);
  saveGame();
  (byId("board").querySelector("button") ?? byId("status")).focus({ preventScroll: true });
  byId("board").lastChild.scrollIntoView({ block: "nearest" });
}

// A move changes what lies under the finger, so the second half of a double tap has to be dropped.
function play(click, node, entered) {
  lastPlay = click.detail ? click : null; // A click by keyboard has no detail.
  goTo(node, entered);
}

function dropSecondTap(click) {
  const isSecond =
    lastPlay &&
    click.detail &&
    click.timeStamp - lastPlay.timeStamp < DOUBLE_TAP.milliseconds &&
    Math.hypot(click.clientX - lastPlay.clientX, click.clientY - lastPlay.clientY) < DOUBLE_TAP.pixels;
  if (isSecond) {
    click.stopPropagation();
    click.preventDefault();
  } else if (click.type === "click") lastPlay = null;
}

function enterReply(click) {
  const reply = painted.join("");
  const next = current.children.find((child) => child.reply === reply);
  if (!next) return byId("status").replaceChildren(...misfit(reply));
  keep(null);
  play(click, next);
}

// Replies that the strategy does not have

function colours(guess, secret) {
  const spare = secret.filter((letter, i) => letter !== guess[i]);
  const usesUp = (letter) => spare.includes(letter) && spare.splice(spare.indexOf(letter), 1);
  return guess.map((letter, i) => (letter === secret[i] ? "g" : usesUp(letter) ? "y" : "b")).join("");
}

// Whether any string of letters gives the reply. A letter's yellows come before its greys, and each
// needs a place that is not green and where the guess has another letter.
function isPossible(guess, reply) {
  const open = guess.map((letter, i) => [letter, reply[i]]).filter(([, colour]) => colour !== "g");
  return guess.every((letter) => {
    const own = open.filter(([other]) => other === letter).map(([, colour]) => colour).join("");
    return !own.includes("by") && own.replaceAll("b", "").length <= open.length - own.length;
  });
}

function misfit(reply) {
  const check = "Check the tiles, or undo.";
  if (data.letters && !isPossible(current.guess.letters, reply)) return [`That reply is impossible, whatever the answer. ${check}`];
  if (!data.offList) return [`No candidate gives that reply. ${check}`];
  if (data.ending === "equality" && /^g+$/.test(reply)) return [named(current.guess), " is not a listed answer that fits. If the tiles are right, you have won."];
  const moves = [...playedMoves(), [current.guess, reply]];
  const fits = data.offList.words.filter((word) => moves.every(([guess, r]) => colours(guess.letters, [...word]) === r));
  if (!fits.length) return [`No word of this game's lists gives these replies, so there is no command that plays on. ${check}`];
  const news = `No listed answer gives that reply. If the tiles are right, the answer may be off this page's list, which leaves ${counted(fits.length, "other word")}. `;
  if (data.cap && moves.length >= data.cap) return [news, "No guesses are left."];
  const command = data.offList.commands[pathTo(current).length - 1];
  if (!command) return [news, "There is no command that plays on, as a list came from a pipe or has a name that cannot be typed."];
  const typed = moves.map(([guess, r]) => `${guess.typed}:${r}`).join(" ");
  return [news, "To go on, run this where the page was made: ", element("code", "", command.join(typed))];
}

// The address, such as #salet:bybbb/brond:bbygb, which keeps the game through a reload

function stepText(node) {
  const move = [node.parent.guess.typed, node.reply].map(encodeURIComponent).join(":");
  return node.solved ? `${move}:end` : move;
}

function address() {
  const steps = pathTo(current).slice(1).map(stepText);
  if (byId("player").selectedIndex) steps.unshift(`player=${byId("player").selectedIndex}`);
  return `#${steps.join("/")}`;
}

function saveGame() {
  // A page inside a notebook or a preview may have no address of its own.
  if (location.protocol !== "about:") history.replaceState(null, "", address());
}

function loadGame(hash = location.hash) {
  const steps = hash.slice(1).split("/");
  const player = /^player=\d+$/.test(steps[0]) ? Number(steps.shift().slice(7)) : 0;
  byId("player").selectedIndex = player < data.trees.length ? player : 0;
  nodes = grow(data.trees[byId("player").selectedIndex]);
  let node = nodes[0];
  for (let next; (next = node.children.find((child) => stepText(child) === steps[0])); steps.shift()) node = next;
  show(node);
  search();
}

// The replies, which unfold on demand because a tree can have many thousands

function share(weight) {
  if (!data.weighted) return "";
  const percent = (100 * weight) / nodes[0].weight;
  return `, ${percent > 0 && percent < 0.1 ? "<0.1" : percent.toFixed(1)}% of the weight`;
}

function branch(toggle, onClick, row, ...words) {
  const choice = button("choice", onClick, row, element("span", "", ...words));
  return element("li", "", element("div", "branch", toggle, choice));
}

function branches(node) {
  return node.children.map((child) => {
    const toggle = isWorthUnfolding(child) ? unfolder(child) : element("span", "toggle");
    const row = move(node.guess, replyText(child));
    return branch(toggle, (click) => play(click, child), row, ...outcome(child));
  });
}

function isWorthUnfolding({ children }) {
  return children.length > 1 || children.some((child) => child.guess);
}

function outcome(node) {
  const size = element("small", "", counted(node.secrets, "candidate") + share(node.weight));
  if (node.guess) return ["then ", named(node.guess), " ", size];
  if (data.ending === "equality") return [`wins${share(node.weight)}`];
  return [data.ending === "wins" ? "wins against " : "it is ", ...secretsOf(node), share(node.weight)];
}

function unfolder(node) {
  let list = null;
  const toggle = button("toggle", () => {
    list?.remove();
    list = list ? null : element("ul", "", ...branches(node));
    if (list) toggle.closest("li").append(list);
    toggle.ariaExpanded = String(Boolean(list));
  });
  toggle.ariaExpanded = "false";
  toggle.ariaLabel = `Replies to ${node.guess.text}`;
  return toggle;
}

// The search

function searchKey(text) {
  // Turkish capitals lower-case by their own rule, so all four kinds of i become one.
  return text.replace(/[İı]/g, "i").toLowerCase().normalize("NFC").replace(/[\s,()[\]]/g, "");
}

function search() {
  const key = searchKey(byId("search").value);
  const fits = (name) => name.key.includes(key);
  const namesOf = (node) => node.solved ?? [node.guess];
  const winsAsItself = (node) => node.children.some((child) => child.solved?.includes(node.guess));
  const rank = (node) => 2 * !namesOf(node).some((name) => name.key === key) + !node.solved;
  const found = key ? nodes.filter((node) => namesOf(node).some(fits) && !winsAsItself(node)) : [];
  found.sort((a, b) => rank(a) - rank(b) || a.turn - b.turn);
  const more = found.length > MOST_MATCHES ? `; the first ${MOST_MATCHES} are shown` : "";
  byId("found").textContent = key ? `${counted(found.length, "match", "matches")}${more}.` : "";
  byId("matches").replaceChildren(...found.slice(0, MOST_MATCHES).map(match));
}

function keep(game) {
  kept = game;
  byId("resume").hidden = !game;
}

function showMatch(click, node) {
  const hasBegun = current.parent || painted?.some((colour) => colour !== data.colours[0]);
  if (hasBegun && address() !== lastMatch) keep(kept ?? { hash: address(), painted });
  play(click, node);
  lastMatch = address();
}

function resume(click) {
  const game = kept;
  keep(null);
  lastMatch = null;
  loadGame(game.hash);
  play(click, current, game.painted);
}

function match(node) {
  const before = (step) => [named(step.parent.guess), " ", element("bdi", "reply", step.reply), " → "];
  const isGuessed = node.solved && data.ending === "equality";
  const path = pathTo(isGuessed ? node.parent : node).slice(1);
  const steps = [...path.flatMap(before), ...(node.solved ? secretsOf(node) : [named(node.guess)])];
  const role = element("small", "", `${node.solved ? "solved" : "played"} at guess ${node.turn}`);
  const choice = button("choice", (click) => showMatch(click, node), element("span", "", ...steps), role);
  return element("li", "", choice);
}

function choosePlayer() {
  nodes = grow(data.trees[byId("player").selectedIndex]);
  show(nodes[0]);
  saveGame();
  search();
}

byId("player").addEventListener("change", choosePlayer);
byId("search").addEventListener("input", search);
byId("search").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault(); // The key would go on to press the tile that gets the focus.
  byId("matches").querySelector("button")?.click();
});
byId("enter")?.addEventListener("click", enterReply);
byId("undo").addEventListener("click", (click) => play(click, current.parent, current.reply));
byId("restart").addEventListener("click", (click) => {
  keep(null);
  play(click, nodes[0]);
});
byId("resume").addEventListener("click", resume);
for (const colour of data.colours) {
  byId("legend").append(element("li", "", tile("", colour), MEANINGS[colour]));
}
for (const type of ["mousedown", "click"]) addEventListener(type, dropSecondTap, { capture: true });
addEventListener("hashchange", () => loadGame());
loadGame();
byId("explorer").hidden = false;
