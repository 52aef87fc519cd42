// Follows the tables' MQTT topics over the sign server's WebSocket, and knows how far to trust them.

const STALE_AFTER_MS = 10_000; // Three missed health messages.
const REDIAL_AFTER_MS = 20_000;
const RETRY_MS = 1_000;
const MOST_TABLES = 500;
const TOPIC = /^feltline\/([^/]+)\/(state|status|health)$/;

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

function parse(text) {
  try {
    const message = JSON.parse(text);
    return typeof message.topic === "string" && isObject(message.payload) ? message : null;
  } catch {
    return null;
  }
}

export class Feed {
  /** Table id to `{ id, state, health, online }`. Each is null until its topic has been heard. */
  tables = new Map();

  #url;
  #onChange;
  #socket;
  #linked = false;
  #lastMessageAt;
  #conditions = "";
  #replayed = new Set();

  /** Calls `onChange` when a state or a condition changes. Without `table`, follows them all. */
  constructor({ table, onChange }) {
    this.#url = new URL("/ws", location.href.replace(/^http/, "ws"));
    if (table) this.#url.searchParams.set("table", table);
    this.#onChange = onChange;
    this.#dial();
    setInterval(() => this.#watch(), RETRY_MS);
  }

  /** Whether messages can reach this page at all. */
  get linked() {
    return this.#linked;
  }

  /** `live`, or why not: `cut_off`, `waiting` (never heard), `offline` or `stale`. */
  condition(id) {
    const table = this.tables.get(id);
    if (!this.#linked) return "cut_off";
    if (table?.online === false) return "offline";
    if (!table?.state || !table.online) return "waiting";
    return performance.now() - table.aliveAt > STALE_AFTER_MS ? "stale" : "live";
  }

  /** The same, or `disk_failed`: the dealer can still reach the table, but its results are old. */
  conditionForGuests(id) {
    const condition = this.condition(id);
    return condition === "live" && this.tables.get(id).state.disk_failed
      ? "disk_failed"
      : condition;
  }

  send(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #dial() {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#lastMessageAt = performance.now();
    this.#replayed.clear();
    this.#socket = new WebSocket(this.#url);
    this.#socket.onmessage = (event) => this.#receive(parse(event.data));
    this.#socket.onclose = () => {
      this.#linked = false;
      this.#announce();
    };
  }

  #watch() {
    // A pulled cable closes nothing, so a long silence is redialled too.
    const silent = performance.now() - this.#lastMessageAt > REDIAL_AFTER_MS;
    if (silent || this.#socket.readyState === WebSocket.CLOSED) this.#dial();
    this.#announce();
  }

  #receive(message) {
    if (!message) return;
    this.#lastMessageAt = performance.now();
    if (message.topic === "link") {
      this.#linked = message.payload.up === true;
      if (!this.#linked) this.#replayed.clear();
    }
    const [, id, kind] = TOPIC.exec(message.topic) ?? [];
    const table = id && this.#tableFor(id);
    if (table) this.#store(table, kind, message.payload);
    this.#announce(kind === "state");
  }

  #tableFor(id) {
    if (!this.tables.has(id) && this.tables.size < MOST_TABLES) {
      const aliveAt = performance.now();
      this.tables.set(id, { id, state: null, health: null, online: null, aliveAt });
    }
    return this.tables.get(id);
  }

  #store(table, kind, payload) {
    // A cleared topic comes as an empty payload.
    if (kind === "state") table.state = Object.keys(payload).length ? payload : null;
    if (kind === "status") {
      if (payload.online === true && !table.online) table.aliveAt = performance.now();
      table.online = payload.online === true;
    }
    if (kind === "health") {
      table.health = payload;
      // The first one on a connection is the retained copy, which proves no life.
      if (this.#replayed.has(table.id)) table.aliveAt = performance.now();
      this.#replayed.add(table.id);
    }
  }

  #announce(stateChanged = false) {
    const conditions = [this.#linked, ...[...this.tables.keys()].map((id) => this.condition(id))];
    if (!stateChanged && conditions.join() === this.#conditions) return;
    this.#conditions = conditions.join();
    this.#onChange();
  }
}
