// Frames that are fetched from the kernel before the hand arrives, and held in the page.

const MOST_FRAMES = 10_000;
const MOST_CHARACTERS = 24_000_000;
const MOST_REQUESTS = 2; // One is worked out while the other travels.
const FRAMES_PER_REQUEST = 150;
const LOST_AFTER = 10_000; // milliseconds

class Store {
  delay = "Waiting for Python. If no cell is running, choose Run ▸ Run All Cells.";
  held = new Map(); // oldest first
  requests = new Map();
  requestCount = 0;
  largest = 1;

  // `send` passes a request to the kernel, whose reply goes to `receive`.
  constructor(send) {
    this.send = send;
  }

  get(key) {
    return this.held.get(key);
  }

  // How many frames may be held.
  get room() {
    return Math.min(MOST_FRAMES, Math.ceil(MOST_CHARACTERS / this.largest));
  }

  want(player) {
    this.player = player;
    while (!player.ended && this.requests.size < MOST_REQUESTS) {
      const coming = new Set([...this.requests.values()].flat());
      // Wanting only half of the room means that fetching comes to an end.
      const keys = [...new Set(this.#likely(player))]
        .slice(0, Math.ceil(this.room / 2))
        .filter((key) => !this.held.has(key) && !coming.has(key))
        .slice(0, FRAMES_PER_REQUEST);
      if (!keys.length) break;
      const request = ++this.requestCount;
      this.requests.set(request, keys);
      setTimeout(() => this.requests.delete(request) && this.want(player), LOST_AFTER);
      this.send({ request, keys });
    }
    const settled = Boolean(player.resting && player.inSight && !this.requests.size);
    player.root.toggleAttribute("data-settled", settled); // for tests and benchmarks to wait on
  }

  async receive({ request }, [bytes]) {
    if (!this.player) return; // A second copy of the output asked for these.
    for (const [key, frame] of await unpack(bytes)) {
      this.held.set(key, frame);
      this.largest = Math.max(this.largest, frame.reduce((sum, piece) => sum + piece.length, 0));
    }
    this.requests.delete(request);
    this.player.show();
    for (const key of this.held.keys()) {
      if (this.held.size <= this.room) break;
      this.held.delete(key);
    }
    this.want(this.player);
  }

  // The keys that the hand could reach next, nearest first. A moving hand stays on its slider.
  #likely(player) {
    const { view, place, lastMoved, resting, inSight } = player;
    const rows = place.map((_, k) => [k]);
    const drags = view.drags.map(({ sliders }) => sliders);
    const stages = resting && inSight ? [rows, drags] : [[lastMoved]];
    return stages.flatMap((groups) =>
      groups
        .flatMap((sliders) => this.#around(player, sliders))
        .sort((a, b) => a.distance - b.distance)
        .map(({ key }) => key),
    );
  }

  #around(player, sliders) {
    return combinations(player.view, sliders).map((notches) => {
      const place = [...player.place];
      const distance = Math.hypot(...sliders.map((k, j) => notches[j] - place[k]));
      sliders.forEach((k, j) => (place[k] = notches[j]));
      return { key: player.key(place), distance };
    });
  }
}
