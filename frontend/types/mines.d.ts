// The global `Mines`, as the files that tsc checks see it. A checked file declares here what it
// adds, and is held to that. What it calls in an unchecked file is declared on first use.

declare var Mines: Mines;

interface Mines {
  // mines.js
  element<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    className?: string,
    text?: string,
  ): HTMLElementTagNameMap[Tag];
  pageData(id: string): unknown;
  stored(storage: "localStorage" | "sessionStorage", name: string): unknown;
  store(storage: "localStorage" | "sessionStorage", name: string, value: unknown): boolean;
  plural(count: number, noun: string): string;
  createEvents<Events extends Mines.EventDetails<Events>>(): Mines.Emitter<Events>;

  // preferences.js
  preferences: {
    /** Whether it has ever been set. */
    has(name: string): boolean;
    get(name: string): unknown;
    set(name: string, value: unknown): void;
  };

  // http.js
  csrfToken(): string;
  request<Answer>(
    method: string,
    path: string,
    body: object | null,
    done: (error: Mines.RequestError | null, answer?: Answer) => void,
  ): void;

  // replay/loading.js
  createTimelineLoader(root: HTMLElement, games: string[]): Mines.TimelineLoader;

  // replay/page.js
  showReplay(root: HTMLElement, timeline: Wire.Timeline): void;

  // site.js
  toast(text: string): HTMLElement;
  momentOf(date: Date): string;

  // friends/
  guardAim(area: HTMLElement): (change: () => void) => void;
  createFriendList(name: string): (page: Wire.PageOfPlayers | Wire.PageOfFriends) => void;

  // socket.js
  /**
   * Say which socket it is where you keep it, as in `Mines.Socket<Wire.GameSocket>`.
   * @param path Asked at each connection.
   */
  createSocket<Kind extends Mines.SocketKind>(
    path: () => string,
    options?: Mines.SocketOptions,
  ): Mines.Socket<Kind>;
}

declare namespace Mines {
  /** For each event's name, the arguments that its listeners get. */
  type EventDetails<Events> = Record<keyof Events, unknown[]>;

  interface Emitter<Events extends EventDetails<Events>> {
    on<Name extends keyof Events>(name: Name, listener: (...details: Events[Name]) => void): void;
    emit<Name extends keyof Events>(name: Name, ...details: Events[Name]): void;
  }

  interface RequestError extends Wire.ErrorBody {
    /** 0 when the server was not reached. */
    status: number;
  }

  interface TimelineEvents {
    loading: [missing: string[]];
    timeline: [timeline: Wire.Timeline];
    /** Nothing more is on its way. The games that are still missing have failed. */
    settled: [missing: string[]];
  }

  interface TimelineLoader {
    load(): void;
    on: Emitter<TimelineEvents>["on"];
  }

  /** What a socket of the server takes and sends. wire.d.ts has one of these for each. */
  interface SocketKind {
    takes: { type: string };
    sends: { type: string };
  }

  interface SocketOptions {
    /** For a socket that nobody is waiting on: it never pings, and is slow to reconnect. */
    background?: boolean;
  }

  interface SocketEvents<Kind extends SocketKind> {
    /** Any but `pong`. */
    message: [message: Kind["sends"]];
    ping: [roundTripMs: number];
    /** It is "gone", and stays closed, when the server closes it with 4404. */
    state: [state: "online" | "offline" | "gone"];
  }

  interface Socket<Kind extends SocketKind> {
    open(): void;
    close(): void;
    /** @returns Whether it left. Nothing is queued. */
    send(message: Kind["takes"]): boolean;
    /** Measures the round trip now, unless a ping is already on its way. */
    ping(): void;
    on: Emitter<SocketEvents<Kind>>["on"];
  }
}
