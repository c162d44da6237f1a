// Downloads a game, gives it its files and its saves, and starts it.

"use strict";

/**
 * The part of Emscripten's module that is used here.
 * @typedef {object} Game
 * @property {(words: string[]) => number} callMain
 * @property {{ syncfs(mount: unknown, load: boolean, done: (problem: unknown) => void): void }} IDBFS
 * @property {{
 *     mkdirTree(path: string): void,
 *     mount(type: unknown, options: object, path: string): void,
 *     symlink(target: string, link: string): void,
 *     syncfs(load: boolean, done: (problem: unknown) => void): void,
 *     writeFile(path: string, bytes: Uint8Array, options: object): void }} FS
 */

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
function element(id, kind) {
    const found = document.getElementById(id);
    if (found instanceof kind) return found;
    throw new Error(`The page has no #${id}.`);
}

const canvas = element("canvas", HTMLCanvasElement);
const notice = element("notice", HTMLElement);
const progress = element("progress", HTMLProgressElement);
const message = element("message", HTMLElement);
const again = element("again", HTMLButtonElement);
const fullscreen = element("fullscreen", HTMLButtonElement);

// Games on one host may share an origin, so each has a database of its own, which is named after this folder.
const savesFolder = `/saves/${canvas.dataset.name}`;

/**
 * Covers the game. The first reason stays, since later ones follow from it.
 * @param {unknown} reason
 */
function showEnd(reason) {
    if (!again.hidden) return;
    message.textContent = reason instanceof Error ? reason.message : String(reason);
    if (message.textContent) console.error(message.textContent);
    progress.hidden = true;
    again.hidden = notice.hidden = false;
}

/**
 * @param {HTMLDataElement} entry
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function download(entry) {
    const name = entry.dataset.file ?? "";
    const response = await fetch(`${name.split("/").map(encodeURIComponent).join("/")}?${entry.dataset.hash}`);
    if (!response.ok || !response.body) throw new Error(`${name} could not be downloaded: status ${response.status}.`);
    /** @type {TransformStream<Uint8Array, Uint8Array>} */
    const counter = new TransformStream({
        transform(part, output) {
            progress.value += part.length;
            output.enqueue(part);
        },
    });
    return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/**
 * Keeps the folder in which SDL puts a game's data in IndexedDB.
 * @param {Game} game
 * @returns {Promise<void>}
 */
function loadSaves(game) {
    // Emscripten says nothing when a write fails.
    const sync = game.IDBFS.syncfs;
    game.IDBFS.syncfs = (mount, load, done) =>
        sync(mount, load, (problem) => {
            if (problem) console.warn("This browser is not keeping the game's saves.", problem);
            done(problem);
        });
    game.FS.mkdirTree(savesFolder);
    game.FS.symlink(savesFolder, "/libsdl");
    game.FS.mount(game.IDBFS, { autoPersist: true }, savesFolder);
    return new Promise((resolve) => {
        game.FS.syncfs(true, (problem) => {
            // The next write would delete each save that had not been read.
            if (problem) game.IDBFS.syncfs = (_mount, _load, done) => done(null);
            resolve();
        });
    });
}

/**
 * Each tab would overwrite the saves with its own, so a second one waits until the first is closed.
 * @returns {Promise<void>}
 */
function waitForOtherTabs() {
    return new Promise((resolve) => {
        message.textContent = "If this game is open in another tab, close that one.";
        const hold = () => {
            resolve();
            return new Promise(() => {});
        };
        // A page that is not on HTTPS, or is in a strict sandbox, has no locks.
        if (navigator.locks) navigator.locks.request(savesFolder, hold).catch(() => resolve());
        else resolve();
    });
}

async function start() {
    if (location.protocol === "file:") throw new Error("A browser runs this game only from a web server.");
    const entries = [...canvas.querySelectorAll("data")];
    progress.max = entries.reduce((sum, entry) => sum + Number(entry.value), 0);
    const [wasm, ...packs] = await Promise.all(entries.map(download));
    const compiled = await WebAssembly.compile(wasm);

    let running = false;
    /** @type {string[]} */
    let errorLines = [];
    /** @type {(settings: object) => Promise<Game>} */
    const createGame = Reflect.get(window, "createGame");
    const game = await createGame({
        canvas,
        instantiateWasm(/** @type {WebAssembly.Imports} */ imports, /** @type {(made: object) => void} */ done) {
            WebAssembly.instantiate(compiled, imports).then(done, showEnd);
        },
        printErr(/** @type {string} */ line) {
            console.warn(line);
            errorLines = [...errorLines.slice(-2), line];
        },
        onAbort: (/** @type {string} */ cause) => showEnd(`The game has stopped. ${cause || errorLines.join("\n")}`),
        onGameRunning: () => (running = true),
        onGameEnd: (/** @type {string} */ problem) => showEnd(problem),
    });
    packs.forEach((bytes, at) => {
        const path = `/${entries[at + 1].dataset.file}`;
        game.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        game.FS.writeFile(path, bytes, { canOwn: true });
    });
    await waitForOtherTabs();
    await loadSaves(game);

    notice.hidden = true;
    canvas.focus({ preventScroll: true });
    try {
        const status = game.callMain(JSON.parse(canvas.dataset.arguments ?? "[]"));
        if (status !== 0) showEnd(errorLines.join("\n"));
    } catch (problem) {
        // A game that is running has left `main` by a trap, on purpose.
        if (!running) throw problem;
    }
}

window.addEventListener("error", (event) => {
    // A host or an extension may add scripts of its own.
    if (/^wasm:|\/game\.js/.test(event.filename)) showEnd(`The game has stopped. ${event.message}`);
});
// SDL cancels every key that reaches it. Ctrl is left to the game, since many use it beside R and W.
window.addEventListener(
    "keydown",
    (event) => {
        if (event.metaKey || event.key === "F12" || !notice.hidden) event.stopImmediatePropagation();
    },
    true,
);
canvas.addEventListener("webglcontextlost", () => showEnd("The browser has taken the game's graphics away."));
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
// In a frame of another page, keys come only once the frame has the focus, and the game keeps clicks from giving it.
canvas.addEventListener("pointerdown", () => canvas.focus({ preventScroll: true }));
again.addEventListener("click", () => location.reload());
fullscreen.hidden = !document.fullscreenEnabled;
fullscreen.addEventListener("click", () => {
    document.documentElement.requestFullscreen().catch(console.warn);
    canvas.focus({ preventScroll: true });
});
start().catch(showEnd);
