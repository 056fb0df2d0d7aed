// The store's file, which Python has in memory, kept block by block in IndexedDB.
//
// Each save has a random stamp, which the index lists for each block that it wrote. Tabs take no lock, since a phone
// may freeze one at any moment. A save is refused if the index is not the one that the work began from.

const BLOCK = 32_768;
const NOTHING = { stamp: 0, size: 0, blocks: [] };
const NO_SPACE = 51;

export class Overtaken extends Error {}

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Resolves to null if the browser refuses. */
export async function connect(name) {
  try {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("file");
    return await resultOf(opening);
  } catch {
    return null;
  }
}

export class KeptFile {
  #index = NOTHING;
  #changed = new Set();
  #node = null;
  /** While this is set, the folder acts as a full disk. */
  full = false;

  constructor(FS, path, db) {
    Object.assign(this, { FS, path, db });
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    FS.mkdirTree(folder);
    const { write } = FS;
    FS.write = (stream, buffer, offset, length, position, ...rest) => {
      if (this.full && stream.path.startsWith(folder)) throw new FS.ErrnoError(NO_SPACE);
      const start = position ?? stream.position;
      if (stream.path === path) this.#mark(start, start + length);
      return write(stream, buffer, offset, length, position, ...rest);
    };
  }

  #mark(start, end) {
    for (let block = Math.floor(start / BLOCK); block * BLOCK < end; block += 1) this.#changed.add(block);
  }

  /** Safari drops a connection while its tab sleeps. */
  async #begin(mode) {
    const begin = () => this.db.transaction("file", mode, { durability: "strict" }).objectStore("file");
    try {
      return begin();
    } catch {
      this.db = (await connect(this.db.name)) ?? this.db;
      return begin();
    }
  }

  /** Make the file as it was last saved, by any tab. */
  async load() {
    const store = await this.#begin("readonly");
    const index = (await resultOf(store.get("index"))) ?? NOTHING;
    if (index.stamp === this.#index.stamp && !this.#changed.size) return;
    const stale = [...index.blocks.keys()].filter(
      (block) => index.blocks[block] !== this.#index.blocks[block] || this.#changed.has(block),
    );
    const contents = await Promise.all(stale.map((block) => resultOf(store.get(block))));
    const { FS, path } = this;
    const stream = FS.open(path, FS.analyzePath(path).exists ? "r+" : "w");
    FS.truncate(path, index.size);
    for (const [at, bytes] of contents.entries()) FS.write(stream, bytes, 0, bytes.length, stale[at] * BLOCK);
    FS.close(stream);
    [this.#index, this.#node] = [index, stream.node];
    this.#changed.clear();
  }

  /** All that has changed is stored, or none of it. Resolves to whether there was anything. */
  async save() {
    const { FS, path } = this;
    const { node } = FS.analyzePath(path).object ? FS.lookupPath(path) : {};
    if (!node) return false;
    const { size } = FS.stat(path);
    // A damaged file is replaced whole.
    if (node !== this.#node) this.#mark(0, size);
    if (!this.#changed.size) return false;
    const store = await this.#begin("readwrite");
    if (((await resultOf(store.get("index"))) ?? NOTHING).stamp !== this.#index.stamp) throw new Overtaken();
    const stamp = 1 + Math.random();
    const blocks = Array.from({ length: Math.ceil(size / BLOCK) }, (_, block) =>
      this.#changed.has(block) || block >= this.#index.blocks.length ? stamp : this.#index.blocks[block],
    );
    const stream = FS.open(path, "r");
    try {
      for (const block of blocks.keys()) {
        if (blocks[block] !== stamp) continue;
        const bytes = new Uint8Array(Math.min(BLOCK, size - block * BLOCK));
        FS.read(stream, bytes, 0, bytes.length, block * BLOCK);
        store.put(bytes, block);
      }
      store.put({ stamp, size, blocks }, "index");
    } catch (error) {
      store.transaction.abort();
      throw error;
    } finally {
      FS.close(stream);
    }
    await new Promise((resolve, reject) => {
      store.transaction.oncomplete = resolve;
      store.transaction.onabort = () => reject(store.transaction.error);
    });
    [this.#index, this.#node] = [{ stamp, size, blocks }, node];
    this.#changed.clear();
    return true;
  }
}
