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
  createEvents<Events extends Mines.EventDetails<Events>>(): Mines.Emitter<Events>;

  // http.js
  request<Answer>(
    method: string,
    path: string,
    body: object | null,
    done: (error: Mines.RequestError | null, answer?: Answer) => void,
  ): void;

  // site.js
  toast(text: string): HTMLElement;

  // socket.js
  /** @param path Asked at each connection. */
  createSocket(path: () => string, options?: Mines.SocketOptions): Mines.Socket;
}

declare namespace Mines {
  /** For each event's name, the arguments that its listeners get. */
  type EventDetails<Events> = Record<keyof Events, unknown[]>;

  interface Emitter<Events extends EventDetails<Events>> {
    on<Name extends keyof Events>(name: Name, listener: (...details: Events[Name]) => void): void;
    emit<Name extends keyof Events>(name: Name, ...details: Events[Name]): void;
  }

  interface RequestError {
    /** 0 when the server was not reached. */
    status: number;
    code: string;
    message: string;
  }

  interface Message {
    type: string;
    [field: string]: unknown;
  }

  interface SocketOptions {
    /** For a socket that nobody is waiting on: it never pings, and is slow to reconnect. */
    background?: boolean;
  }

  interface SocketEvents {
    /** Any but `pong`. */
    message: [message: Message];
    ping: [roundTripMs: number];
    /** It is "gone", and stays closed, when the server closes it with 4404. */
    state: [state: "online" | "offline" | "gone"];
  }

  interface Socket {
    open(): void;
    close(): void;
    /** @returns Whether it left. Nothing is queued. */
    send(message: Message): boolean;
    on: Emitter<SocketEvents>["on"];
  }
}
