// The scripts of js/practice/.

interface Mines {
  share<Value>(
    name: string,
    isSound: (stored: any) => boolean,
    changedElsewhere?: () => void,
  ): Mines.Shared<Value>;
  layouts: Mines.Layouts;
  createKinds(boot: Wire.PracticeBoot): Mines.Kinds;
  sizeKey(kind: Omit<Wire.Shelf, "boards">): string;
  createStock(request: Mines["request"]): Mines.Stock;
  keepBests(list: HTMLElement, kinds: Mines.Kinds): (kind: Mines.Kind, timeMs: number) => boolean;
  referee: Mines.Referee;
  createDevice(
    stock: Mines.Stock,
    offerBest: (kind: Mines.Kind, timeMs: number) => boolean,
  ): Mines.Device;
  markStart(game: Mines.Game, device: Mines.Device): void;
  leadBack(game: Mines.Game, root: HTMLElement): void;
}

declare namespace Mines {
  interface Shared<Value> {
    get(): Value | null;
    set(value: Value): void;
  }

  interface Size {
    rows: number;
    cols: number;
  }

  /** All that is chosen about a board. */
  interface Kind extends Size {
    difficulty: string;
    mines: number;
    min_bbbv: number;
    no_guess: boolean;
  }

  interface Kinds {
    of(choice: BoardChoice): Kind;
    /** Why there is no such board, or "". */
    problem(kind: Kind): string;
    name(kind: Kind): string;
  }

  interface Layouts {
    of(size: Size, isMine: (row: number, col: number) => boolean): string[];
    deal(kind: Kind, first: Cell): string[];
    unpack(size: Size, layout: Wire.StockBoard["layout"]): string[];
    bbbv(under: string[]): number;
    solvedBbbv(board: string[], under: string[]): number;
  }

  /** A board from the stock. */
  interface Deal extends Wire.StockBoard {
    under: string[];
    isRepeat: boolean;
  }

  interface Stock {
    has(kind: Kind): boolean;
    /** Fetches boards of this size, unless it `has` some. */
    prepare(kind: Kind, done: (error: RequestError | null) => void): void;
    /** The same board until it is spent, so a restart before the first click wastes none. */
    next(kind: Kind): Deal;
    spend(kind: Kind, deal: Deal): void;
  }

  /** As it is stored in the browser. A field may be added, and none renamed or removed. */
  interface PracticeGame {
    id: string;
    kind: Kind;
    deal: Deal | null;
    /** Null until an ordinary board's first click. */
    under: string[] | null;
    board: string[];
    status: Wire.Status;
    seq: number;
    clicks: number;
    elapsedMs: number;
    clockZeroMs: number;
    usedFlags: boolean;
    wasPaused: boolean;
    result?: Wire.Result;
  }

  interface Referee {
    begin(kind: Kind, deal: Deal | null): PracticeGame;
    play(game: PracticeGame, move: Move, nowMs: number): PracticeGame;
    elapsedMs(game: PracticeGame, nowMs: number): number;
    figures(
      game: PracticeGame,
    ): Pick<Wire.Result, "time_ms" | "clicks" | "flagless" | "bbbv" | "solved_bbbv">;
  }

  interface Device extends Socket<Wire.GameSocket> {
    game(): PracticeGame | null;
    start(kind: Kind): void;
  }
}
